import { Failure, isFailure } from '../../../../contracts/messages/failure.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import { isOdd, type TileMove } from '../../rules/parts/tile-moves.ts';

export interface Homing {
  /** Move `2k + 1` undoes move `2k`. */
  moves: TileMove[];
  /** What lies in each cell, and what should. Tiles may be alike. */
  tiles: number[];
  goal: number[];
}

/** For each cell, where its tile is to go. Fails with `no-solution` if the moves plainly cannot take them there. */
export function homesOf({ moves, tiles, goal }: Homing): number[] {
  const cells = range(tiles.length);
  const steps = cells.map((cell) => stepsFrom(cell, moves));
  const homes = cells.map(() => -1);
  const choices = cells.flatMap((cell) =>
    cells.filter((home) => goal[home] === tiles[cell] && steps[cell]!.has(home)).map((home) => [cell, home] as const),
  );
  for (const [cell, home] of choices.sort(([a, b], [c, d]) => steps[a]!.get(b)! - steps[c]!.get(d)!)) {
    if (homes[cell] === -1 && !homes.includes(home)) homes[cell] = home;
  }
  if (homes.includes(-1))
    throw new Failure('no-solution', 'The puzzle has no solution: a tile cannot reach its place.');

  // Among the cells that a tile can reach, each move is an odd or an even number of swaps.
  const orbits = cells.map((cell) => Math.min(...steps[cell]!.keys()));
  const possible = new Set(['', ...moves.map(({ to }) => oddOrbits(to, orbits))]);
  const twins = cells.flatMap((a) =>
    cells.filter((b) => a < b && tiles[a] === tiles[b] && orbits[a] === orbits[b]).map((b) => [a, b] as const),
  );
  const detour = ([a, b]: readonly [number, number]) =>
    steps[a]!.get(homes[b]!)! + steps[b]!.get(homes[a]!)! - steps[a]!.get(homes[a]!)! - steps[b]!.get(homes[b]!)!;
  if (possible.has(oddOrbits(homes, orbits))) return homes;
  for (const [a, b] of twins.sort((one, other) => detour(one) - detour(other))) {
    const swapped = homes.with(a, homes[b]!).with(b, homes[a]!);
    if (possible.has(oddOrbits(swapped, orbits))) return swapped;
  }
  throw new Failure('no-solution', 'The puzzle has no solution: two tiles are swapped, which no moves undo.');
}

/** Of the first `most` goals that can be reached, the one whose tiles have least far to go. */
export function nearestGoal({ moves, tiles }: Omit<Homing, 'goal'>, goals: Iterable<number[]>, most: number): number[] {
  const steps = tiles.map((_, cell) => stepsFrom(cell, moves));
  const reached: { goal: number[]; way: number }[] = [];
  for (const goal of goals) {
    try {
      const way = homesOf({ moves, tiles, goal }).reduce((sum, home, cell) => sum + steps[cell]!.get(home)!, 0);
      if (reached.push({ goal, way }) === most) break;
    } catch (error) {
      if (!isFailure(error, 'no-solution')) throw error;
    }
  }
  if (reached.length > 0) return reached.sort((a, b) => a.way - b.way)[0]!.goal;
  throw new Failure('no-solution', 'The puzzle has no solution: no moves make its tiles fit together.');
}

function stepsFrom(first: number, moves: TileMove[]): Map<number, number> {
  const steps = new Map([[first, 0]]);
  for (const [cell, count] of steps) {
    for (const { to } of moves) if (!steps.has(to[cell]!)) steps.set(to[cell]!, count + 1);
  }
  return steps;
}

const oddOrbits = (to: number[], orbits: number[]): string =>
  [...new Set(orbits)]
    .filter((orbit) =>
      isOdd(
        to,
        range(to.length).filter((cell) => orbits[cell] === orbit),
      ),
    )
    .join();
