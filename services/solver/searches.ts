import { availableParallelism, loadavg } from 'node:os';
import { messageOf } from '../../contracts/messages/failure.ts';
import { STRONGEST_LEVEL } from '../../games/gomoku/rules/board.ts';
import type { Analysis, MoveRequest } from '../../games/gomoku/schemas/messages.ts';
import { type Asking, isForRig } from '../../lib/bus/answering.ts';
import type { Log } from '../../lib/service/log.ts';
import { Lane, termsForOthers, termsForRig } from '../../lib/work/lane.ts';
import { startWorkers, type Workers } from '../../lib/work/workers.ts';
import type { InputOf, OutputOf, TaskName, default as task } from './worker.ts';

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
  workers: Workers<typeof task>;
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
  async run<Name extends TaskName>(
    name: Name,
    inputFor: (budgetMs: number) => InputOf<Name>,
    { budgetMs, spendsAll }: { budgetMs: number; spendsAll?: boolean },
    asking: Asking,
  ): Promise<OutputOf<Name>> {
    const { lane, workers } = this.poolFor(asking);
    const terms = isForRig(asking.envelope) ? termsForRig(asking) : termsForOthers(asking);
    const dueAt = performance.now() + SEARCH_SHARE * asking.deadlineMs;
    const search = async () => {
      // The pool prefers its first idle thread, so waiting gives the request to the one that pondered.
      await this.stopPondering();
      const leftMs = Math.max(1, Math.min(budgetMs, Math.floor(dueAt - performance.now())));
      return (await workers.run({ name, input: inputFor(leftMs) }, asking.signal)) as OutputOf<Name>;
    };
    this.underWay++;
    try {
      return await lane.run(search, { ...terms, takesMs: spendsAll ? budgetMs : undefined });
    } finally {
      this.underWay--;
    }
  }

  async chooseMove(request: MoveRequest, asking: Asking): Promise<Analysis> {
    const isStrongest = request.level === STRONGEST_LEVEL;
    const receivedAt = Date.now();
    const analysis = await this.run(
      'choose',
      // A player's clock has been running since the request came.
      (leftMs) => ({
        request: { ...request, budgetMs: Math.min(request.budgetMs, Date.now() - receivedAt + leftMs) },
        receivedAt,
      }),
      { budgetMs: request.budgetMs, spendsAll: isStrongest && request.maxNodes === undefined },
      asking,
    );
    if (isStrongest) this.ponder(this.poolFor(asking), request, analysis.move);
    return analysis;
  }

  async close(): Promise<void> {
    await this.stopPondering();
    await Promise.all([this.rigs.workers.close(), this.others.workers.close()]);
  }

  private poolFor({ envelope }: Asking): Pool {
    return isForRig(envelope) ? this.rigs : this.others;
  }

  private ponder({ workers }: Pool, request: MoveRequest, move: string): void {
    const { ponderMs, log, hasFreeCore = () => loadavg()[0]! < availableParallelism() } = this.options;
    if (ponderMs === 0 || this.underWay > 0 || !hasFreeCore()) return;
    Atomics.store(this.stop, 0, 0);
    const input: InputOf<'ponder'> = { request, move, forMs: ponderMs, stop: this.stop };
    this.pondering = workers.run({ name: 'ponder', input }).then(
      (nodes) => log.debug('Pondered.', { nodes }),
      (error: unknown) => log.warning(`Pondering failed: ${messageOf(error)}`),
    );
  }

  private stopPondering(): Promise<void> {
    Atomics.store(this.stop, 0, 1);
    return this.pondering;
  }
}
