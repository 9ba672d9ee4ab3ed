import { solverTask, type Think } from '../../../lib/work/think.ts';
import { settleScene, solvePuzzle } from '../subjects.ts';
import { settle } from './settle.ts';
import { solve } from './solve.ts';

export default {
  tasks: [
    solverTask(solvePuzzle, ({ puzzle }, { budgetMs }) => ({ decision: solve(puzzle, budgetMs) })),
    solverTask(settleScene, ({ scene }, { budgetMs }) => ({ scene: settle(scene, budgetMs) })),
  ],
} satisfies Think;
