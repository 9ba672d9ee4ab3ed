import { type Budget, solverTask, type SolverTask } from '../../../../lib/work/think.ts';
import { parseRecord } from '../../rules/formats/formats.ts';
import { gameOf } from '../../rules/position.ts';
import { makeExercise, rankCandidates, reviewGame } from '../../subjects.ts';
import type { Engine } from '../engine.ts';
import { bestMoves } from './candidates.ts';
import { forcedWin } from './forced-wins.ts';
import { review } from './review.ts';

const deadlineOf = ({ budgetMs }: Budget) => performance.now() + budgetMs;

export const coachTasks = (engine: () => Engine): SolverTask[] => [
  solverTask(
    reviewGame,
    ({ record, rule, size }, { budgetMs }) => review(engine(), parseRecord(record, { rule, size }), { budgetMs }),
    { spendsAll: () => true },
  ),
  solverTask(
    rankCandidates,
    (request, { budgetMs }) => bestMoves(engine(), gameOf(request), request.count, { budgetMs }),
    { spendsAll: () => true },
  ),
  solverTask(makeExercise, (request, budget) => forcedWin(engine(), request, deadlineOf(budget))),
];
