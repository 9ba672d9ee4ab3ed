// Where games differ in how they are watched and tapped.
import { between, clamp, type Point } from '../../../contracts/messages/geometry.ts';
import { Members } from '../members.ts';
import { type PuzzleName, puzzleOf } from '../schemas/names.ts';
import type { Hints, Scene } from '../schemas/scene.ts';
import { isSameScene, landedWithin, wasHeld } from './probes.ts';
import { type Spot, touchesOf } from './tap-plan.ts';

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
  /** How much is left to do. A round has made progress if this is lower than ever. */
  remaining(stage: Stage): number;
  /** False to look again before touching. `before` is from the look before this one. It may fail, to pause the job. */
  confirm?(stage: Stage, before: Stage | undefined): boolean;
  /** Where the touch that completes the puzzle shows. */
  showsAt(last: Spot, scene: Scene): Point;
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
  remaining: ({ left }) => touchesOf(left),
  showsAt: ({ inGrid, to = inGrid }, { width, height }) => {
    const [x, y] = between(inGrid, to, 0.5);
    return [x < 0 || x > width ? clamp(x, 0.5, width - 0.5) : x, y < 0 || y > height ? clamp(y, 0.5, height - 0.5) : y];
  },
  adapt: (spots) => spots,
  landed: (probe, before, after) => landedWithin([probe], probe, before, after),
  wasHeld,
};

/** Where the clues move, a missed touch changes what all later ones do, so each is seen to have taken before the next. */
const moving: Habits = {
  ...marking,
  hints: ({ game, id, marks, width, height, corners }) => ({
    game,
    before: { id, marks },
    size: { width, height },
    near: { width, height, corners },
  }),
  batch: 1,
  // A new search may give a longer answer than the last.
  patience: 8,
  landed: (_probe, before, after) => !isSameScene(before, after),
  wasHeld: undefined,
};

/** A puzzle's `play` exports by default a function that gives the habits in which it differs from those. */
const OWN_HABITS = await Members.load<(isResumed: boolean) => Partial<Habits>>('play');

/** New for each run of a job. */
export const habitsOf = (game: PuzzleName, isResumed = false): Habits => ({
  ...(puzzleOf(game).cluesMove ? moving : marking),
  ...OWN_HABITS.get(game)?.(isResumed),
});
