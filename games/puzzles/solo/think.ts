import { rowsOf } from '../kit/index.ts';
import { DigitGrid, enterDigits, modelled, type PuzzleSolver } from '../kit/think.ts';
import { blocksOf, parseId } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const rows = rowsOf(puzzle);
    const diagonals = puzzle.diagonals ? [rows.map((row, y) => row[y]!), rows.map((row, y) => row.at(-1 - y)!)] : [];
    const grid = new DigitGrid(model, puzzle, [...blocksOf(puzzle), ...diagonals], puzzle.clues);
    for (const { cells, sum } of puzzle.cages ?? []) {
      grid.differ(cells);
      grid.fold(
        cells,
        (total, digit) => (total + digit <= sum ? total + digit : undefined),
        (total) => total === sum,
      );
    }
    return enterDigits(puzzle, grid.onlySolution(), marks, puzzle.clues);
  }),
} satisfies PuzzleSolver;
