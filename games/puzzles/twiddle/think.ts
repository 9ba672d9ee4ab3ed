import { Failure } from '../../../contracts/messages/failure.ts';
import { labelRows } from '../rules/parts/tile-moves.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { homesOf } from '../think/search/homes.ts';
import { checkSortable, sortTiles, touchOf } from '../think/search/sort-tiles.ts';
import { movesOf, parseId, stepsOf, type Twiddle } from './rules.ts';

function sortingOf(id: string) {
  const puzzle = parseId(id);
  checkSortable(puzzle);
  if (!pointsAsItCan(puzzle)) {
    throw new Failure('no-solution', 'The puzzle has no solution: its tiles cannot all end up upright.');
  }
  return { ...puzzle, moves: movesOf(puzzle), goal: puzzle.tiles.toSorted((a, b) => a - b) };
}

/** An even block turns a multiple of four tiles, and takes each to the other colour of a chessboard. */
function pointsAsItCan({ block, isByRows, tiles, turns, ...size }: Twiddle): boolean {
  if (!turns || block % 2 === 1) return true;
  const isInStep =
    isByRows || tiles.every((tile, cell) => (stepsOf(size, cell) + stepsOf(size, tile - 1) + turns[cell]!) % 2 === 0);
  return isInStep && turns.reduce((sum, quarters) => sum + quarters) % 4 === 0;
}

export default {
  check: ({ id }) => homesOf(sortingOf(id)),

  solve({ id }, checkTime) {
    const sorting = sortingOf(id);
    const moves = sortTiles(`twiddle ${id.split(':')[0]}`, sorting, () => sorting.goal, checkTime);
    return { solution: labelRows(sorting.goal.map(String), sorting), gestures: moves.map(touchOf), anyOrder: false };
  },
} satisfies PuzzleSolver;
