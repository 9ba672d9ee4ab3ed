// Where games differ in how they are watched and tapped.
import type { Point } from '../../../contracts/messages/geometry.ts';
import { Members } from '../members.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Hints, Scene } from '../schemas/scene.ts';
import { landedWithin, wasHeld } from './probes.ts';
import type { Spot } from './tap-plan.ts';

/** A scene, and what it leaves to do. */
export interface Stage {
  scene: Scene;
  left: Spot[];
}

export interface Habits {
  /** What must still be in view, once `seen` was. */
  hints(seen: Scene): Hints;
  /** How many spots are visited between two looks. */
  batch: number;
  /** After so many rounds without progress the job pauses. */
  patience: number;
  /** What to do for `spots`, which are the next of those that are left. */
  adapt(spots: Spot[], stage: Stage): Spot[];
  /** Told when a round has ended early. */
  brokeOff?(visited: Spot[]): unknown;
  /** False when a probe did not take; fails when it changed something elsewhere than under the stylus. */
  landed(probe: Point, before: Stage, after: Stage): boolean;
  /** Whether the screen answered a probe as it would a long press. */
  wasHeld?(probe: Point, before: Stage, after: Stage): boolean;
  /** Something else for a person to check when nothing registers. */
  suspect?: string;
}

const marking: Habits = {
  hints: ({ game, id, width, height, corners }) => ({ game, id, near: { width, height, corners } }),
  batch: 50,
  // With one tap in twenty missed, five misses in a row happen once in three million.
  patience: 5,
  adapt: (spots) => spots,
  landed: (probe, before, after) => landedWithin([probe], probe, before, after),
  wasHeld,
};

/** A puzzle's `play` exports by default a function that gives the habits in which it differs from `marking`. */
const OWN_HABITS = await Members.load<(isResumed: boolean) => Partial<Habits>>('play');

/** New for each run of a job. */
export const habitsOf = (game: PuzzleName, isResumed = false): Habits => ({
  ...marking,
  ...OWN_HABITS.get(game)?.(isResumed),
});
