import { solverTask, type Think } from '../../../lib/work/think.ts';
import { timeLimit } from '../../../lib/work/time-limit.ts';
import { settleScene, solvePuzzle, solveText } from '../subjects.ts';
import { unwrap } from './brought/index.ts';
import { settle } from './settle.ts';
import { solve } from './solve.ts';
import { parsePuzzle, showPuzzle } from './text-formats.ts';

export default {
  tasks: [
    solverTask(solvePuzzle, ({ puzzle }, { budgetMs }) => ({ decision: solve(puzzle, budgetMs) })),
    solverTask(solveText, (request, { budgetMs }) => {
      const began = performance.now();
      const { text, game, notes = [] } = unwrap(request.text, request.game, budgetMs);
      const puzzle = parsePuzzle(text, game, timeLimit(budgetMs, began));
      const decision = solve(puzzle, budgetMs, began);
      return { puzzle, decision, drawing: showPuzzle(puzzle, decision.solution), notes };
    }),
    solverTask(settleScene, ({ scene }, { budgetMs }) => ({ scene: settle(scene, budgetMs) })),
  ],
} satisfies Think;
