import type { Gesture } from '../../../contracts/rig/gesture.ts';
import { centreOf, parseMarks, stepFrom, toRows } from '../rules/grid.ts';
import { BLACK, SHADES, WHITE } from '../rules/parts/shades.ts';
import { Model } from '../think/constraints/model.ts';
import { tap } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { parseId } from './rules.ts';

const STEPS = [-1, 0, 1];

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const entered = parseMarks(marks, puzzle, SHADES);
    const model = new Model(checkTime);
    const blacks = puzzle.clues.map(() => model.variable());
    puzzle.clues.forEach((clue, cell) => {
      if (clue === null) return;
      const block = STEPS.flatMap((dy) => STEPS.flatMap((dx) => stepFrom(puzzle, cell, [dx, dy]) ?? []));
      model.exactly(
        clue,
        block.map((near) => blacks[near]!),
      );
    });
    const isTrue = model.onlySolution(blacks, (cell) => centreOf(puzzle, cell));
    const solution = blacks.map((black) => (isTrue(black) ? BLACK : WHITE));
    const gestures = solution.flatMap((shade, cell) => {
      const taps = (SHADES.indexOf(shade) - SHADES.indexOf(entered[cell]!) + SHADES.length) % SHADES.length;
      return Array<Gesture>(taps).fill(tap(centreOf(puzzle, cell)));
    });
    return { solution: toRows(solution, puzzle.width), gestures, anyOrder: true };
  },
} satisfies PuzzleSolver;
