import { lineOf } from '../rules/parts/sides.ts';
import { DigitGrid } from '../think/constraints/digits.ts';
import { Model } from '../think/constraints/model.ts';
import { enterDigits } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { outlooksOf, parseId } from './rules.ts';

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const grid = new DigitGrid(new Model(checkTime), puzzle, [], puzzle.clues);
    outlooksOf(puzzle).forEach((outlook, at) => {
      const count = puzzle.counts[at];
      if (count) grid.fold(lineOf(puzzle, outlook), passTower, (view) => view === 10 * count + puzzle.width);
    });
    return enterDigits(puzzle, grid.onlySolution(), marks, puzzle.clues);
  },
} satisfies PuzzleSolver;

/** A view's tens count the towers seen so far, and its units are the tallest of them. */
function passTower(view: number, height: number): number | undefined {
  const tallest = view % 10;
  if (height === tallest) return undefined;
  return height < tallest ? view : view - tallest + 10 + height;
}
