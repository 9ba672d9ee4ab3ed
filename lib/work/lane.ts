import { Failure } from '../../contracts/messages/failure.ts';
import type { Asking } from '../bus/answering.ts';

export interface Terms {
  /** A task that still waits when this fires is dropped. One that has begun must heed it itself. */
  signal?: AbortSignal;
  /** Goes before those that are not. */
  isUrgent?: boolean;
  /** It is refused at once if its wait is expected to be longer than this. */
  acceptedWaitMs?: number;
  /** And after all, if it has waited this long. */
  longestWaitMs?: number;
  /** What it will take, where that is known better than from the tasks before it. */
  takesMs?: number;
}

interface Place {
  terms: Terms;
  begin: () => void;
  beganAt?: number;
}

/** The weight of the latest task in the time that one usually takes. */
const LEARNING_RATE = 0.25;

/** Heavy tasks that take turns. Those that could not begin in time are refused, as early as that can be told. */
export class Lane {
  private readonly running = new Set<Place>();
  private readonly waiting: Place[] = [];

  constructor(
    /** How many run at once. */
    public slots: number,
    private usualMs: number,
  ) {}

  /** Those that run, and those that wait. */
  get size(): number {
    return this.running.size + this.waiting.length;
  }

  async run<T>(task: () => Promise<T>, terms: Terms = {}): Promise<T> {
    terms.signal?.throwIfAborted();
    if (this.expectedWaitMs() > (terms.acceptedWaitMs ?? Infinity)) throw this.tooBusy();
    const place = await this.turn(terms);
    let isDone = false;
    try {
      const result = await task();
      isDone = true;
      return result;
    } finally {
      // A quick failure says nothing about the work, and would let in a crowd.
      const excessMs = performance.now() - place.beganAt! - this.usualMs;
      if (terms.takesMs === undefined && (isDone || excessMs > 0)) this.usualMs += LEARNING_RATE * excessMs;
      this.running.delete(place);
      this.advance();
    }
  }

  private expectedWaitMs(): number {
    if (this.size < this.slots) return 0;
    const now = performance.now();
    // A task whose caller has gone is about to end.
    const leftOf = ({ terms, beganAt = now }: Place) =>
      terms.signal?.aborted ? 0 : Math.max(0, (terms.takesMs ?? this.usualMs) - (now - beganAt));
    const freeIn = [...this.running].map(leftOf);
    for (const place of this.waiting) freeIn[freeIn.indexOf(Math.min(...freeIn))]! += leftOf(place);
    return Math.min(...freeIn);
  }

  private turn(terms: Terms): Promise<Place> {
    const { signal, isUrgent, longestWaitMs } = terms;
    return new Promise((resolve, reject) => {
      const stopWaiting = () => {
        clearTimeout(patience);
        signal?.removeEventListener('abort', leave);
        this.waiting.splice(this.waiting.indexOf(place), 1);
      };
      const leave = () => {
        stopWaiting();
        reject(signal?.aborted ? (signal.reason as Error) : this.tooBusy());
      };
      const begin = () => {
        stopWaiting();
        place.beganAt = performance.now();
        this.running.add(place);
        resolve(place);
      };
      const place: Place = { terms, begin };
      const patience = longestWaitMs === undefined ? undefined : setTimeout(leave, longestWaitMs);
      signal?.addEventListener('abort', leave);
      const urgent = this.waiting.filter((other) => other.terms.isUrgent).length;
      this.waiting.splice(isUrgent ? urgent : this.waiting.length, 0, place);
      this.advance();
    });
  }

  private advance(): void {
    while (this.running.size < this.slots && this.waiting.length > 0) this.waiting[0]!.begin();
  }

  private tooBusy(): Failure {
    return new Failure('too-many', 'Too much work is waiting for this to be done in time; try again in a moment.');
  }
}

/** A rig is never turned away, and its job goes first. */
export const termsForRig = ({ envelope, signal }: Asking): Terms => ({ signal, isUrgent: envelope.job !== undefined });

/** Anyone else is told in time that they would wait too long: at least a quarter of the deadline stays for the work. */
export const termsForOthers = ({ signal, deadlineMs }: Asking): Terms => ({
  signal,
  acceptedWaitMs: deadlineMs / 2,
  longestWaitMs: (3 * deadlineMs) / 4,
});
