import { Piscina } from 'piscina';
import { Failure, type Problem, problemOf } from '../../contracts/failure.ts';

/** An error loses its class and code between threads, so it crosses as data. */
type Settled<Output> = { output: Output } | { problem: Problem };
type Task<Input, Output> = (input: Input) => Promise<Settled<Output>>;

/** Wraps the function that a worker module exports by default. */
export function workerTask<Input, Output>(work: (input: Input) => Output | Promise<Output>): Task<Input, Output> {
  return async (input) => {
    try {
      return { output: await work(input) };
    } catch (error) {
      return { problem: problemOf(error) };
    }
  };
}

type OutputOf<T> = T extends Task<never, infer Output> ? Output : never;

export interface Workers<T extends Task<never, unknown>> {
  /** Aborting ends the thread, so even a busy search stops at once. */
  run: (input: Parameters<T>[0], signal?: AbortSignal) => Promise<OutputOf<T>>;
  close: () => Promise<void>;
}

/** Heavy work runs beside the event loop, which must stay free to answer the broker. */
export function startWorkers<T extends Task<never, unknown>>(module: URL, maxThreads: number): Workers<T> {
  const pool = new Piscina<unknown, Settled<OutputOf<T>>>({
    filename: module.href,
    minThreads: 1,
    maxThreads,
    idleTimeout: 60_000,
  });
  return {
    async run(input, signal) {
      const settled = await pool.run(input, { signal }).catch((error: unknown) => {
        signal?.throwIfAborted();
        throw error;
      });
      if ('problem' in settled) throw Failure.from(settled.problem);
      return settled.output;
    },
    close: () => pool.destroy(),
  };
}
