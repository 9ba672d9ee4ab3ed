import { rowsOf } from '../rules/grid.ts';
import { DigitGrid } from '../think/constraints/digits.ts';
import { Model } from '../think/constraints/model.ts';
import { enterDigits } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { blocksOf, parseId } from './rules.ts';

export default {
  solve({ id, marks }, checkTime) {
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
  },
} satisfies PuzzleSolver;
