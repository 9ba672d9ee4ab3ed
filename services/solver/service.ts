import { solvePuzzle } from '../../contracts/subjects.ts';
import type { ServiceContext } from '../runtime/service.ts';
import { startWorkers } from '../runtime/workers.ts';
import type { SolverSettings } from './settings.ts';
import type solveTask from './worker.ts';

export function start({ bus, settings, onShutdown }: ServiceContext<SolverSettings>): void {
  const workers = startWorkers<typeof solveTask>(new URL('./worker.js', import.meta.url), settings.solverThreads);
  onShutdown(workers.close);
  bus.serve(solvePuzzle, {}, async (request, { signal }) => ({ decision: await workers.run(request, signal) }));
}
