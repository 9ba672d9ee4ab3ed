import { lineOf } from '../kit/index.ts';
import { DigitGrid, enterDigits, modelled, type PuzzleSolver } from '../kit/think.ts';
import { outlooksOf, parseId } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const grid = new DigitGrid(model, puzzle, [], puzzle.clues);
    outlooksOf(puzzle).forEach((outlook, at) => {
      const count = puzzle.counts[at];
      if (count) grid.fold(lineOf(puzzle, outlook), passTower, (view) => view === 10 * count + puzzle.width);
    });
    return enterDigits(puzzle, grid.onlySolution(), marks, puzzle.clues);
  }),
} satisfies PuzzleSolver;

/** A view's tens count the towers seen so far, and its units are the tallest of them. */
function passTower(view: number, height: number): number | undefined {
  const tallest = view % 10;
  if (height === tallest) return undefined;
  return height < tallest ? view : view - tallest + 10 + height;
}
