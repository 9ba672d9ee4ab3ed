import { DigitGrid, enterDigits, modelled, type PuzzleSolver } from '../kit/think.ts';
import { type Operator, parseId } from './rules.ts';

/** Undefined once the target is out of reach. */
const APPLY: Record<Operator, (total: number, digit: number, target: number) => number | undefined> = {
  '+': (total, digit, target) => (total + digit <= target ? total + digit : undefined),
  '*': (total, digit, target) => (target > 0 && target % (total * digit) === 0 ? total * digit : undefined),
  '-': (total, digit) => Math.abs(total - digit),
  '/': (total, digit) => Math.max(total, digit) / Math.min(total, digit),
};

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const grid = new DigitGrid(model, puzzle);
    for (const { cells, operator, target } of puzzle.cages) {
      const step = (total: number, digit: number) => (total === 0 ? digit : APPLY[operator](total, digit, target));
      grid.fold(cells, step, (total) => total === target);
    }
    return enterDigits(puzzle, grid.onlySolution(), marks);
  }),
} satisfies PuzzleSolver;
