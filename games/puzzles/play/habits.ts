// Where games differ in how they are watched and tapped.
import { Failure } from '../../../contracts/messages/failure.ts';
import { between, type Point } from '../../../contracts/messages/geometry.ts';
import { GAP, parseId } from '../fifteen/rules.ts';
import { cellsOf, centreOf, EMPTY } from '../rules/grid.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Hints, Scene } from '../schemas/scene.ts';
import { isLastTouch, isSameSpot, placeName, type Spot, touchesOf } from './tap-plan.ts';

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

/** A tap that lands leaves one tap less to make there, and one that misses leaves as many. */
function wasHeld(probe: Point, before: Stage, after: Stage): boolean {
  const [was, is] = [before, after].map(({ left }) => left.find(({ inGrid }) => isSameSpot(inGrid, probe)));
  if (!was || was.isLong) return false;
  return is?.isLong === true || ![was.taps - 1, was.taps].includes(is?.taps ?? 0);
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

/** Pearl's links, where several in a straight line follow each other, are drawn by one drag through their cells. */
const dragging: Habits = {
  ...marking,
  adapt(spots, { scene }) {
    const isBlank = ({ inGrid: [x, y] }: Spot) => (scene.marks?.[2 * y]?.[2 * x] ?? EMPTY) === EMPTY;
    const isInLine = ({ inGrid: [x, y] }: Spot, { inGrid: [u, v] }: Spot) =>
      Number.isInteger(x) ? v === y && Math.abs(u - x) === 1 : u === x && Math.abs(v - y) === 1;
    const runs: Spot[][] = [];
    for (const spot of spots) {
      const previous = runs.at(-1)?.at(-1);
      if (previous && isBlank(previous) && isBlank(spot) && isInLine(previous, spot)) runs.at(-1)!.push(spot);
      else runs.push([spot]);
    }
    const beyond = (end: Spot, inner: Spot) => between(end.inGrid, inner.inGrid, -0.5);
    return runs.map((run) =>
      run.length === 1 ? run[0]! : { inGrid: beyond(run[0]!, run[1]!), taps: 1, to: beyond(run.at(-1)!, run.at(-2)!) },
    );
  },
};

const sliding: Habits = {
  ...marking,
  hints: ({ game, width, height, corners }) => ({ game, size: { width, height }, near: { width, height, corners } }),
  batch: 12,
  wasHeld: undefined,
  // One missed tap spoils all that follow, and a second tap, on the gap, does no harm. After the last comes a dialog.
  adapt: (spots, { left }) => spots.map((spot) => ({ ...spot, taps: isLastTouch(left) ? 1 : 2 })),
  landed(probe, before, { scene }) {
    if (scene.id === before.scene.id) return false;
    if (isSameSpot(centreOf(scene, parseId(scene.id).tiles.indexOf(GAP)), probe)) return true;
    throw strayTap(probe);
  },
};

/**
 * A tap on the selected cell switches pencil marks. Any tap may have been missed, so either of the last two cells can be
 * it; after a pause, any cell can.
 */
function typing(isResumed: boolean): Habits {
  let recent: Point[] | undefined = isResumed ? undefined : [];
  let mayChange: Point[] = [];
  let [leftBefore, fruitlessRounds] = [Infinity, 0];
  const isAmong = (places: Point[], place: Point) => places.some((other) => isSameSpot(other, place));
  return {
    ...marking,
    patience: 9,
    wasHeld: undefined,
    suspect: 'that pencil marks are off',
    adapt(spots, { scene, left }) {
      fruitlessRounds = left.length < leftBefore ? 0 : fruitlessRounds + 1;
      leftBefore = left.length;
      // Digits that never appear may be going in as pencil marks.
      const switchesPencil = fruitlessRounds > 0 && fruitlessRounds % 2 === 0;
      const first = spots.slice(0, 2).map(({ inGrid }) => inGrid);
      const others = cellsOf(scene)
        .map((cell) => centreOf(scene, cell))
        .filter((cell) => !isAmong([...(recent ?? []), ...first], cell));
      const needsDetour = switchesPencil || first.some((cell) => !recent || isAmong(recent, cell));
      const detour = others
        .slice(0, needsDetour ? 2 : 0)
        .map((inGrid, at) => ({ inGrid, taps: switchesPencil ? at + 1 : 1 }));
      const adapted = [...detour, ...spots];
      // After a missed tap, the key goes to the cell that was selected before.
      mayChange = [...(recent ?? []), ...adapted.map(({ inGrid }) => inGrid)];
      recent = mayChange.slice(-2);
      return adapted;
    },
    brokeOff: (visited) => (recent = visited.slice(-2).map(({ inGrid }) => inGrid)),
    landed: (probe, before, after) => landedWithin(mayChange, probe, before, after),
  };
}

/** New for each run of a job. */
export function habitsOf(game: PuzzleName, isResumed = false): Habits {
  if (game === 'keen' || game === 'solo') return typing(isResumed);
  return game === 'fifteen' ? sliding : game === 'pearl' ? dragging : marking;
}
