import { GAME_FOLDERS } from '../../games/index.ts';
import { loadGames } from '../../lib/games/load.ts';
import { loadTasks } from '../../lib/games/tasks.ts';
import type { Budget, SolverTask } from '../../lib/work/think.ts';
import { workerTask } from '../../lib/work/workers.ts';

interface Pondering {
  reply: unknown;
  forMs: number;
  /** Its one number turns 1 when the thread is wanted. */
  stop: Int32Array;
}

await loadGames(GAME_FOLDERS);
const tasks = await loadTasks<SolverTask>('solver');
const readyAt = Date.now();

export default workerTask((order: { subject: string; request: unknown } & ({ budget: Budget } | Pondering)) => {
  const task = tasks.get(order.subject)!;
  if ('budget' in order) {
    // On a slow computer, starting this thread could use up all of the time to think.
    const receivedAt = Math.max(order.budget.receivedAt, readyAt);
    return task.run(order.request, { ...order.budget, receivedAt });
  }
  const { request, reply, forMs, stop } = order;
  return task.pondering!.run(request, reply, { forMs, isCancelled: () => Atomics.load(stop, 0) !== 0 });
});
