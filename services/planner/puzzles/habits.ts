// Where games differ in how they are watched and tapped.
import { Failure } from '../../../contracts/failure.ts';
import type { Point } from '../../../contracts/geometry.ts';
import type { PuzzleName } from '../../../contracts/names.ts';
import { GAP, parseId } from '../../../contracts/puzzles/fifteen.ts';
import { cellsOf, centreOf } from '../../../contracts/puzzles/grid.ts';
import type { Hints, Scene } from '../../../contracts/scene.ts';
import { isSameSpot, placeName, type Spot, touchesOf } from './tap-plan.ts';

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
  /** What to do for `spots`, which are the next of those that are left. */
  adapt(spots: Spot[], stage: Stage): Spot[];
  /** False when a probe did not take; fails when it changed something elsewhere than under the stylus. */
  landed(probe: Point, before: Stage, after: Stage): boolean;
  /** Something else for a person to check when nothing registers. */
  suspect?: string;
}

const strayTap = (probe: Point) =>
  new Failure(
    'no-progress',
    `A tap aimed at ${placeName(probe)} changed another cell; check the rig's calibration, then resume.`,
  );

function landedWithin(mayChange: Point[], probe: Point, before: Stage, after: Stage): boolean {
  const elsewhere = ({ left }: Stage) =>
    left
      .filter(({ inGrid }) => !mayChange.some((place) => isSameSpot(place, inGrid)))
      .map(({ inGrid, taps, isLong, key }) => [inGrid, taps, isLong, key].join())
      .sort()
      .join();
  if (elsewhere(before) !== elsewhere(after)) throw strayTap(probe);
  const there = ({ left }: Stage) => touchesOf(left.filter(({ inGrid }) => isSameSpot(inGrid, probe)));
  return there(after) < there(before);
}

const marking: Habits = {
  hints: ({ game, id }) => ({ game, id }),
  batch: 50,
  adapt: (spots) => spots,
  landed: (probe, before, after) => landedWithin([probe], probe, before, after),
};

const sliding: Habits = {
  hints: ({ game, width, height }) => ({ game, size: { width, height } }),
  batch: 12,
  // One missed tap spoils all that follow, and a second tap, on the gap, does no harm. After the last comes a dialog.
  adapt: (spots, { left }) => spots.map((spot, at) => ({ ...spot, taps: at === left.length - 1 ? 1 : 2 })),
  landed(probe, before, { scene }) {
    if (scene.id === before.scene.id) return false;
    if (isSameSpot(centreOf(scene, parseId(scene.id).tiles.indexOf(GAP)), probe)) return true;
    throw strayTap(probe);
  },
};

/** A tap on the selected cell turns pencil marks on. Any tap may have been missed, so either of the last two cells can be it. */
function typing(): Habits {
  let recent: Point[] = [];
  let mayChange: Point[] = [];
  const isAmong = (places: Point[], place: Point) => places.some((other) => isSameSpot(other, place));
  return {
    ...marking,
    suspect: 'that pencil marks are off',
    adapt(spots, { scene }) {
      const first = spots.slice(0, 2).map(({ inGrid }) => inGrid);
      const others = cellsOf(scene)
        .map((cell) => centreOf(scene, cell))
        .filter((cell) => !isAmong([...recent, ...first], cell));
      const detour = first.some((cell) => isAmong(recent, cell)) ? others.slice(0, 2) : [];
      const adapted = [...detour.map((inGrid) => ({ inGrid, taps: 1 })), ...spots];
      // After a missed tap, the key goes to the cell that was selected before.
      mayChange = [...recent, ...adapted.map(({ inGrid }) => inGrid)];
      recent = mayChange.slice(-2);
      return adapted;
    },
    landed: (probe, before, after) => landedWithin(mayChange, probe, before, after),
  };
}

/** New for each run of a job. */
export const habitsOf = (game: PuzzleName): Habits =>
  game === 'fifteen' ? sliding : game === 'keen' || game === 'solo' ? typing() : marking;
