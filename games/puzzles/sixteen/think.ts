import { range } from '../../../lib/geometry/statistics.ts';
import { labelRows } from '../rules/parts/tile-moves.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { homesOf } from '../think/search/homes.ts';
import { checkSortable, sortTiles, touchOf } from '../think/search/sort-tiles.ts';
import { movesOf, parseId } from './rules.ts';

function sortingOf(id: string) {
  const puzzle = parseId(id);
  checkSortable(puzzle);
  return { ...puzzle, moves: movesOf(puzzle), goal: range(puzzle.tiles.length, 1) };
}

export default {
  check: ({ id }) => homesOf(sortingOf(id)),

  solve({ id }, checkTime) {
    const sorting = sortingOf(id);
    const moves = sortTiles(`sixteen ${sorting.width}x${sorting.height}`, sorting, () => sorting.goal, checkTime);
    return { solution: labelRows(sorting.goal.map(String), sorting), gestures: moves.map(touchOf), anyOrder: false };
  },
} satisfies PuzzleSolver;
