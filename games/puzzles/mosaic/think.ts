import { BLACK, centreOf, pick, SHADES, stepFrom, WHITE } from '../kit/index.ts';
import { modelled, type PuzzleSolver, tapRound } from '../kit/think.ts';
import { parseId } from './rules.ts';

const STEPS = [-1, 0, 1];

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const blacks = puzzle.clues.map(() => model.variable());
    puzzle.clues.forEach((clue, cell) => {
      if (clue === null) return;
      const block = STEPS.flatMap((dy) => STEPS.flatMap((dx) => stepFrom(puzzle, cell, [dx, dy]) ?? []));
      model.exactly(clue, pick(blacks, block));
    });
    const isTrue = model.onlySolution(blacks, (cell) => centreOf(puzzle, cell));
    const solution = blacks.map((black) => (isTrue(black) ? BLACK : WHITE));
    return tapRound(puzzle, solution, SHADES, marks);
  }),
} satisfies PuzzleSolver;
