// How a service knows that anybody still waits for a reply. A caller that is killed cannot cancel.
import { headers, type MsgHdrs } from '@nats-io/transport-node';
import { Failure } from '../../contracts/messages/failure.ts';

/** How long the caller waits, from the request's arrival: clocks of two machines need not agree. */
export const DEADLINE_HEADER = 'Tablehand-Deadline-Ms';
/** The caller promises to say on `<subject>.waiting`, every `BEAT_MS`, that it is still there. */
export const BEATS_HEADER = 'Tablehand-Beats';
export const BEAT_MS = 2000;
const MOST_BEATS_MISSED = 3;
/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A caller that is alive notices its deadline first, and cancels. */
const GRACE_MS = 500;

export function promiseToWait(deadlineMs: number): MsgHdrs {
  const marks = headers();
  marks.set(DEADLINE_HEADER, String(deadlineMs));
  marks.set(BEATS_HEADER, 'true');
  return marks;
}

export function deadlineIn(marks: MsgHdrs | undefined, usualMs: number): number {
  const statedMs = Number(marks?.get(DEADLINE_HEADER));
  return statedMs > 0 ? Math.min(statedMs, LONGEST_TIMER_MS - GRACE_MS) : usualMs;
}

/** One request's caller. The signal fires once a reply would be of no use to it. */
export class Caller {
  private readonly interest = new AbortController();
  readonly signal: AbortSignal = this.interest.signal;
  private readonly timers: NodeJS.Timeout[] = [];
  private beatsMissed = 0;

  heed(deadlineMs: number, promisesBeats: boolean): void {
    const expire = () => this.interest.abort(new Failure('timeout', `The request's ${deadlineMs} ms have passed.`));
    this.timers.push(setTimeout(expire, deadlineMs + GRACE_MS).unref());
    // Beats are counted and not timed, for a service that was held up has not read them yet.
    const miss = () => ++this.beatsMissed > MOST_BEATS_MISSED && this.withdraw('The caller has gone.');
    if (promisesBeats) this.timers.push(setInterval(miss, BEAT_MS).unref());
  }

  beat(): void {
    this.beatsMissed = 0;
  }

  withdraw(why: string): void {
    this.interest.abort(new Failure('cancelled', why));
  }

  forget(): void {
    for (const timer of this.timers) clearTimeout(timer);
  }
}
