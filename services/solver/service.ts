import { chooseMove, planSticks, settleScene, solvePuzzle } from '../../contracts/subjects.ts';
import type { ServiceContext } from '../runtime/service.ts';
import { Searches } from './searches.ts';
import type { SolverSettings } from './settings.ts';

export function start({ bus, settings, log, onShutdown }: ServiceContext<SolverSettings>): void {
  const searches = new Searches({ threads: settings.solverThreads, ponderMs: settings.ponderMs, log });
  onShutdown(() => searches.close());
  bus.serve(solvePuzzle, {}, async (request, { signal }) => ({
    decision: await searches.run('solve', request, signal),
  }));
  bus.serve(settleScene, {}, async (request, { signal }) => ({ scene: await searches.run('settle', request, signal) }));
  bus.serve(planSticks, {}, async (request, { signal }) => ({ plan: await searches.run('planPile', request, signal) }));
  bus.serve(chooseMove, {}, (request, { signal }) => searches.chooseMove(request, signal));
}
