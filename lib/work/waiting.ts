import { setTimeout } from 'node:timers/promises';

/** Rejects with the signal's own reason, which names the cause. */
export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
}

/** Stops waiting when the signal fires; the work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Runs tasks one after another, whether or not the earlier ones succeed. */
export function oneAtATime(): <T>(task: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => undefined);
    return result;
  };
}

/** Repeats the task, with a pause between rounds, until the signal fires. The task handles its own errors. */
export async function repeatUntilAborted(pauseMs: number, signal: AbortSignal, task: () => Promise<void>) {
  while (!signal.aborted) {
    await task();
    await sleep(pauseMs, signal).catch(() => undefined);
  }
}
