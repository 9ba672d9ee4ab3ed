import { availableParallelism, loadavg } from 'node:os';
import { messageOf } from '../../contracts/messages/failure.ts';
import { type Asking, isForRig } from '../../lib/bus/answering.ts';
import type { Log } from '../../lib/service/log.ts';
import { Lane, termsForOthers, termsForRig } from '../../lib/work/lane.ts';
import type { SolverTask } from '../../lib/work/think.ts';
import { startWorkers, type Workers } from '../../lib/work/workers.ts';
import type work from './worker.ts';

export interface SearchOptions {
  threads: number;
  ponderMs: number;
  log: Pick<Log, 'debug' | 'warning'>;
  hasFreeCore?: () => boolean;
}

/** Until some have been timed. */
const USUAL_SEARCH_MS = 200;
/** Of a deadline; the rest is for the reply's way back. */
const SEARCH_SHARE = 0.9;

interface Pool {
  lane: Lane;
  workers: Workers<typeof work>;
}

/**
 * The solver's worker threads. Rigs have their own, so that no job waits for anyone's analysis. Between requests,
 * one thread may think on the opponent's time.
 */
export class Searches {
  private readonly rigs: Pool;
  private readonly others: Pool;
  private underWay = 0;
  private readonly stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private pondering = Promise.resolve();

  constructor(private readonly options: SearchOptions) {
    const pool = (givesWay: boolean): Pool => ({
      lane: new Lane(options.threads, USUAL_SEARCH_MS),
      workers: startWorkers(new URL('./worker.js', import.meta.url), options.threads, { givesWay }),
    });
    [this.rigs, this.others] = [pool(false), pool(true)];
  }

  /** The budget is cut to what the wait has left of the caller's deadline. */
  async run(task: SolverTask, request: unknown, asking: Asking): Promise<unknown> {
    const { subject } = task.contract;
    const { lane, workers } = isForRig(asking.envelope) ? this.rigs : this.others;
    const terms = isForRig(asking.envelope) ? termsForRig(asking) : termsForOthers(asking);
    const [receivedAt, allowedMs] = [Date.now(), SEARCH_SHARE * asking.deadlineMs];
    const dueAt = receivedAt + allowedMs;
    const wantedMs = (request as { budgetMs?: number }).budgetMs ?? allowedMs;
    // Even a search that nobody can cancel must not keep its thread for ever.
    const signal = task.contract.cancellable ? asking.signal : AbortSignal.timeout(asking.deadlineMs);
    const search = async () => {
      // The pool prefers its first idle thread, so waiting gives the request to the one that pondered.
      await this.stopPondering();
      const budgetMs = Math.max(1, Math.floor(Math.min(wantedMs, dueAt - Date.now())));
      return workers.run({ subject, request, budget: { budgetMs, receivedAt, dueAt } }, signal);
    };
    this.underWay++;
    const takesMs = task.spendsAll?.(request) ? wantedMs : undefined;
    const reply = await lane.run(search, { ...terms, takesMs }).finally(() => this.underWay--);
    if (task.pondering?.isWanted(request)) this.ponder(workers, { subject, request, reply });
    return reply;
  }

  async close(): Promise<void> {
    await this.stopPondering();
    await Promise.all([this.rigs.workers.close(), this.others.workers.close()]);
  }

  private ponder(workers: Pool['workers'], last: { subject: string; request: unknown; reply: unknown }): void {
    const { ponderMs, log, hasFreeCore = () => loadavg()[0]! < availableParallelism() } = this.options;
    if (ponderMs === 0 || this.underWay > 0 || !hasFreeCore()) return;
    Atomics.store(this.stop, 0, 0);
    this.pondering = workers.run({ ...last, forMs: ponderMs, stop: this.stop }).then(
      (nodes) => log.debug('Pondered.', { nodes }),
      (error: unknown) => log.warning(`Pondering failed: ${messageOf(error)}`),
    );
  }

  private stopPondering(): Promise<void> {
    Atomics.store(this.stop, 0, 1);
    return this.pondering;
  }
}
