import { solverTask, type Think } from '../../../lib/work/think.ts';
import { timeLimit } from '../../../lib/work/time-limit.ts';
import { hintPuzzle, settleScene, solvePuzzle, solveText } from '../subjects.ts';
import { unwrap } from './brought/index.ts';
import { hintFor } from './hints/hint.ts';
import { settle } from './settle.ts';
import { solve } from './solve.ts';
import { parsePuzzle, showAnswer, showPuzzle } from './text-formats.ts';

export default {
  tasks: [
    solverTask(solvePuzzle, ({ puzzle }, { budgetMs }) => ({ decision: solve(puzzle, budgetMs) })),
    solverTask(hintPuzzle, ({ puzzle }, { budgetMs }) => hintFor(puzzle, budgetMs)),
    solverTask(solveText, (request, { budgetMs }) => {
      const began = performance.now();
      const { text, game, marks, notes = [] } = unwrap(request.text, request.game, budgetMs);
      const puzzle = { ...parsePuzzle(text, game, timeLimit(budgetMs, began)), marks };
      const hinted = request.hint ? hintFor(puzzle, budgetMs, began) : undefined;
      const decision = hinted?.decision ?? solve(puzzle, budgetMs, began);
      const drawing = hinted ? showPuzzle(puzzle, hinted.hint.marks) : showAnswer(puzzle, decision);
      return { puzzle, decision, hint: hinted?.hint, drawing, notes };
    }),
    solverTask(settleScene, ({ scene }, { budgetMs }) => ({ scene: settle(scene, budgetMs) })),
  ],
} satisfies Think;
