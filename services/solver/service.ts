import { chooseMove } from '../../games/gomoku/subjects.ts';
import { settleScene, solvePuzzle } from '../../games/puzzles/subjects.ts';
import { planSticks } from '../../games/sticks/subjects.ts';
import type { ServiceContext } from '../../lib/service/service.ts';
import { Searches } from './searches.ts';
import type { SolverSettings } from './settings.ts';

export function start({ bus, settings, log, onShutdown }: ServiceContext<SolverSettings>): void {
  const searches = new Searches({ threads: settings.solverThreads, ponderMs: settings.ponderMs, log });
  onShutdown(() => searches.close());
  bus.serve(solvePuzzle, {}, async (request, asking) => ({
    decision: await searches.run('solve', (budgetMs) => ({ ...request, budgetMs }), request, asking),
  }));
  bus.serve(settleScene, {}, async (request, asking) => ({
    scene: await searches.run('settle', (budgetMs) => ({ ...request, budgetMs }), request, asking),
  }));
  bus.serve(planSticks, {}, async (request, asking) => ({
    plan: await searches.run('planPile', (budgetMs) => ({ ...request, budgetMs }), request, asking),
  }));
  bus.serve(chooseMove, {}, (request, asking) => searches.chooseMove(request, asking));
}
