// Few touches that take every tile home, in any puzzle whose moves rearrange tiles.
import { Failure } from '../../../../contracts/messages/failure.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { Gesture } from '../../../../contracts/rig/gesture.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import { innerEdgesOf } from '../../rules/edges.ts';
import { labelRows, moved, type TileMove } from '../../rules/parts/tile-moves.ts';
import { longPress, tap } from '../gestures.ts';
import type { PuzzleSolver } from '../puzzle-solver.ts';
import { fewMoves, remembering, type Space } from './few-moves.ts';
import { type Homing, homesOf } from './homes.ts';
import { pairDistances } from './pair-distances.ts';
import { sortingByThrees } from './three-cycles.ts';

export interface Sorting extends Homing, GridSize {
  /** Each tile's quarters from upright, where that matters. */
  turns?: number[];
}

/** The table of exchanges grows with the cube of the tiles, and a search without it soon loses its way. */
const MOST_TILES = { plain: 100, turning: 36 };
/** In positions: under a second's work, and less for a small puzzle, whose answer it would not shorten. */
const effortFor = (cells: number) => Math.min(4000 * cells ** 2, 5e7 / cells);

export function checkSortable({ tiles, turns }: Pick<Sorting, 'tiles' | 'turns'>): void {
  const most = turns ? MOST_TILES.turning : MOST_TILES.plain;
  if (tiles.length > most)
    throw new Failure('too-large', `This puzzle is solved for up to ${most} tiles, not ${tiles.length}.`);
}

const recall = remembering<Uint16Array>();

/** `rules` is all that tells this puzzle from another with the same tiles. The goal is asked for only for a new search. */
export function sortTiles(
  rules: string,
  puzzle: Omit<Sorting, 'goal'>,
  goalOf: () => number[],
  checkTime: () => void,
): TileMove[] {
  const { moves, tiles, turns } = puzzle;
  const replay = {
    start: Uint16Array.from(tiles, (tile, cell) => 4 * tile + (turns?.[cell] ?? 0)),
    play(position: Uint16Array, move: number) {
      const { cells = [], quarters = 0 } = (turns && moves[move]!.turn) ?? {};
      for (const cell of cells) position[cell] = (position[cell]! & ~3) | ((position[cell]! + quarters) & 3);
      position.set(moved([...position], moves[move]!));
    },
  };
  return recall(rules, replay, () => search({ ...puzzle, goal: goalOf() }, checkTime)).map((move) => moves[move]!);
}

/** For numbered tiles that are to lie in order. `checkTiles` may fail sooner than a search would. */
export function tileSorter<Tiles extends Omit<Sorting, 'goal' | 'moves'>>(
  parseId: (id: string) => Tiles,
  movesOf: (puzzle: Tiles) => TileMove[],
  checkTiles?: (puzzle: Tiles) => void,
): PuzzleSolver {
  function sortingOf(id: string): Sorting {
    const puzzle = parseId(id);
    checkSortable(puzzle);
    checkTiles?.(puzzle);
    return { ...puzzle, moves: movesOf(puzzle), goal: puzzle.tiles.toSorted((a, b) => a - b) };
  }
  return {
    check: ({ id }) => homesOf(sortingOf(id)),
    solve({ game, id }, checkTime) {
      const sorting = sortingOf(id);
      const moves = sortTiles(`${game} ${id.split(':')[0]}`, sorting, () => sorting.goal, checkTime);
      return { solution: labelRows(sorting.goal.map(String), sorting), gestures: moves.map(touchOf), anyOrder: false };
    },
  };
}

export const touchOf = ({ at, isLong }: TileMove): Gesture => (isLong ? longPress(at) : tap(at));

function search(sorting: Sorting, checkTime: () => void): number[] {
  const { tiles, goal, turns } = sorting;
  const ways = turns ? 4 : 1;
  const start = new Uint8Array(tiles.length);
  homesOf(sorting).forEach((home, cell) => (start[home] = ways * cell + (turns?.[cell] ?? 0)));
  // Tiles that are alike may end up in each other's homes.
  const isSolved = (position: Uint8Array) => goal.every((tile, home) => goal[position[home]! / ways] === tile);
  if (isSolved(start)) return [];

  const moves = sorting.moves.map(({ to, turn }) =>
    Uint8Array.from(range(ways * tiles.length), (place) => {
      const cell = Math.floor(place / ways);
      return ways * to[cell]! + ((place + (turn?.cells.includes(cell) ? turn.quarters : 0)) % ways);
    }),
  );
  const neighbours = innerEdgesOf(sorting).map(({ cells }) => cells);
  const disorderOf = pairDistances(moves, neighbours, ways, checkTime);
  const all = range(moves.length);
  const following = all.map((last) => all.filter((move) => move !== (last ^ 1)));
  const space: Space = {
    start,
    moves: (_, last) => (last === undefined ? all : following[last]!),
    play(position, move) {
      const to = moves[move]!;
      for (let home = 0; home < position.length; home++) position[home] = to[position[home]!]!;
    },
    distance:
      new Set(goal).size === goal.length ? disorderOf : (position) => (isSolved(position) ? 0 : disorderOf(position)),
    finish: turns ? undefined : sortingByThrees(moves, checkTime),
  };
  const known = space.finish?.(start);
  return fewMoves(space, { effort: effortFor(tiles.length), known, longest: 8 * tiles.length }, checkTime);
}
