import { loadTasks } from '../../lib/games/tasks.ts';
import type { ServiceContext } from '../../lib/service/service.ts';
import type { SolverTask } from '../../lib/work/think.ts';
import { Searches } from './searches.ts';
import type { SolverSettings } from './settings.ts';

export async function start({ bus, settings, log, onShutdown }: ServiceContext<SolverSettings>): Promise<void> {
  const searches = new Searches({ threads: settings.solverThreads, ponderMs: settings.ponderMs, log });
  onShutdown(() => searches.close());
  for (const task of (await loadTasks<SolverTask>('solver')).values()) {
    bus.serve(task.contract, {}, (request, asking) => searches.run(task, request, asking));
  }
}
