import { rowsOf } from '../../../contracts/puzzles/grid.ts';
import { blocksOf, parseId } from '../../../contracts/puzzles/solo.ts';
import { DigitGrid } from './constraints/digits.ts';
import { Model } from './constraints/model.ts';
import { enterDigits } from './gestures.ts';
import type { PuzzleSolver } from './puzzle-solver.ts';

export const solveSolo: PuzzleSolver = ({ id, marks }, checkTime) => {
  const puzzle = parseId(id);
  const rows = rowsOf(puzzle);
  const diagonals = puzzle.diagonals ? [rows.map((row, y) => row[y]!), rows.map((row, y) => row.at(-1 - y)!)] : [];
  const grid = new DigitGrid(new Model(checkTime), puzzle, [...blocksOf(puzzle), ...diagonals], puzzle.clues);
  for (const { cells, sum } of puzzle.cages ?? []) {
    grid.differ(cells);
    grid.fold(
      cells,
      (total, digit) => (total + digit <= sum ? total + digit : undefined),
      (total) => total === sum,
    );
  }
  return enterDigits(puzzle, grid.onlySolution(), marks, puzzle.clues);
};
