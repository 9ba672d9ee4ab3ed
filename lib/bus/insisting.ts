import { type Msg, RequestError, TimeoutError } from '@nats-io/transport-node';
import { sleep } from '../work/waiting.ts';

const TRIES = 5;

/** Marks a request that was sent before, so that a worker which is still at it does not begin again. */
export const REPEAT_HEADER = 'Tablehand-Repeat';

export const isUnheard = (error: unknown): boolean => error instanceof RequestError && error.isNoResponders();

/**
 * Asks again while no reply comes, for a worker that dies takes its requests with it. A worker that is only slow
 * may still answer an earlier try.
 */
export async function insist(
  ask: (timeoutMs: number, isRepeat: boolean) => Promise<Msg>,
  deadlineMs: number,
  signal: AbortSignal,
): Promise<Msg> {
  const replies: Promise<Msg>[] = [];
  let silence: unknown;
  for (let tries = 0; tries < TRIES; tries++) {
    silence = new TimeoutError();
    replies.push(
      ask(deadlineMs, tries > 0).catch((error: unknown) => {
        if (!isUnheard(error)) throw error;
        silence = error;
        return new Promise<never>(() => undefined);
      }),
    );
    const reply = await Promise.race([...replies, sleep(deadlineMs / TRIES, signal)]);
    if (reply) return reply;
  }
  throw silence;
}
