import { Piscina } from 'piscina';
import { giveWayToRigs } from './priority.ts';
import { outputOf, type Settled, settled } from './settled.ts';

type Task<Input, Output> = (input: Input) => Promise<Settled<Output>>;

interface WorkerData {
  givesWay: boolean;
}

/** Wraps the function that a worker module exports by default. */
export function workerTask<Input, Output>(work: (input: Input) => Output | Promise<Output>): Task<Input, Output> {
  // Elsewhere it would slow the rigs' threads too.
  if ((Piscina.workerData as WorkerData | undefined)?.givesWay && process.platform === 'linux') giveWayToRigs();
  return (input) => settled(() => work(input));
}

type OutputOf<T> = T extends Task<never, infer Output> ? Output : never;

export interface Workers<T extends Task<never, unknown>> {
  /** Aborting ends the thread, so even a busy search stops at once. */
  run: (input: Parameters<T>[0], signal?: AbortSignal) => Promise<OutputOf<T>>;
  close: () => Promise<void>;
}

/** Heavy work runs beside the event loop, which must stay free to answer the broker. */
export function startWorkers<T extends Task<never, unknown>>(
  module: URL,
  maxThreads: number,
  workerData: WorkerData = { givesWay: false },
): Workers<T> {
  const pool = new Piscina<unknown, Settled<OutputOf<T>>>({
    filename: module.href,
    // A thread takes 20 MB or more, so an idle lab has none.
    minThreads: 0,
    maxThreads,
    idleTimeout: 60_000,
    workerData,
  });
  return {
    async run(input, signal) {
      const result = await pool.run(input, { signal }).catch((error: unknown) => {
        signal?.throwIfAborted();
        throw error;
      });
      return outputOf(result);
    },
    close: () => pool.destroy(),
  };
}
