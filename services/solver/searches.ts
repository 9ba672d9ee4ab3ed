import { availableParallelism, loadavg } from 'node:os';
import { messageOf } from '../../contracts/failure.ts';
import { STRONGEST_LEVEL } from '../../contracts/gomoku/board.ts';
import type { Analysis, MoveRequest } from '../../contracts/gomoku/messages.ts';
import type { Log } from '../runtime/log.ts';
import { startWorkers, type Workers } from '../runtime/workers.ts';
import type { InputOf, OutputOf, TaskName, default as task } from './worker.ts';

export interface SearchOptions {
  threads: number;
  ponderMs: number;
  log: Pick<Log, 'debug' | 'warning'>;
  hasFreeCore?: () => boolean;
}

/** The solver's worker threads. Between requests, one of them may think on the opponent's time. */
export class Searches {
  private readonly workers: Workers<typeof task>;
  private underWay = 0;
  private readonly stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private pondering = Promise.resolve();

  constructor(private readonly options: SearchOptions) {
    this.workers = startWorkers(new URL('./worker.js', import.meta.url), options.threads);
  }

  async run<Name extends TaskName>(name: Name, input: InputOf<Name>, signal?: AbortSignal): Promise<OutputOf<Name>> {
    this.underWay++;
    try {
      // The pool prefers its first idle thread, so waiting gives the request to the one that pondered.
      await this.stopPondering();
      return (await this.workers.run({ name, input }, signal)) as OutputOf<Name>;
    } finally {
      this.underWay--;
    }
  }

  async chooseMove(request: MoveRequest, signal?: AbortSignal): Promise<Analysis> {
    const analysis = await this.run('choose', { request, receivedAt: Date.now() }, signal);
    if (request.level === STRONGEST_LEVEL) this.ponder(request, analysis.move);
    return analysis;
  }

  async close(): Promise<void> {
    await this.stopPondering();
    await this.workers.close();
  }

  private ponder(request: MoveRequest, move: string): void {
    const { ponderMs, log, hasFreeCore = () => loadavg()[0]! < availableParallelism() } = this.options;
    if (ponderMs === 0 || this.underWay > 0 || !hasFreeCore()) return;
    Atomics.store(this.stop, 0, 0);
    const input: InputOf<'ponder'> = { request, move, forMs: ponderMs, stop: this.stop };
    this.pondering = this.workers.run({ name: 'ponder', input }).then(
      (nodes) => log.debug('Pondered.', { nodes }),
      (error: unknown) => log.warning(`Pondering failed: ${messageOf(error)}`),
    );
  }

  private stopPondering(): Promise<void> {
    Atomics.store(this.stop, 0, 1);
    return this.pondering;
  }
}
