import { randomUUID } from 'node:crypto';
import { Failure, problemOf } from '../../contracts/messages/failure.ts';
import type { Problem } from '../../contracts/messages/problem.ts';
import {
  type ProgramAnswer,
  type ProgramName,
  type ProgramQuestion,
  UNASKED,
} from '../../contracts/programs/program.ts';

/** A program that has nothing to think about asks for a question at least this often, or counts as gone. */
export const ABSENT_AFTER_MS = 5000;
const REMEMBERED_INSTANCES = 16;

interface Open {
  question: Omit<ProgramQuestion, 'timeMs'>;
  timeMs: number;
  /** Its clock runs from then. */
  handedAt?: number;
  /** Rejects if the answer does not count. */
  take(answer: ProgramAnswer, ms: number): Promise<void>;
  fail(failure: unknown): void;
}

/** The questions that wait for one program. It gets them in turn, so that none eats into the time of another. */
export class Program {
  private instance?: string;
  private replaced: string[] = [];
  private line: Open[] = [];
  /** Of the first question in the line. */
  private clock?: NodeJS.Timeout;
  /** Ends the program's wait for a question. */
  private wake?: () => void;
  private heardAt = -Infinity;
  /** It may think until then, even about a question that has been withdrawn. */
  private busyUntil = -Infinity;

  constructor(readonly name: ProgramName) {}

  get isThinking(): boolean {
    return performance.now() < this.busyUntil;
  }

  get isPresent(): boolean {
    return !!this.wake || this.isThinking || performance.now() - this.heardAt < ABSENT_AFTER_MS;
  }

  get isForgettable(): boolean {
    return !this.isPresent && this.line.length === 0;
  }

  /** Returns a function that withdraws the question. */
  put({ question, ...rest }: Omit<Open, 'question'> & { question: Omit<Open['question'], 'id'> }): () => void {
    const open = { ...rest, question: { id: randomUUID(), ...question } };
    if (this.line.push(open) === 1) this.offerFirst();
    return () => this.remove(open);
  }

  /** A process that starts under this name takes the place of the last, which is told so if it still runs. */
  hear(instance: string): void {
    if (this.replaced.includes(instance)) {
      throw new Failure('superseded', `Another program has joined under the name ${this.name.program}.`);
    }
    if (this.instance && this.instance !== instance) {
      this.replaced = [...this.replaced, this.instance].slice(-REMEMBERED_INSTANCES);
    }
    this.instance = instance;
    [this.heardAt, this.busyUntil] = [performance.now(), -Infinity];
  }

  /** Why the answer does not count, if it does not. */
  async answer(answered: ProgramAnswer): Promise<Problem | undefined> {
    const [open] = this.line;
    if (open?.question.id !== answered.id || open.handedAt === undefined) return UNASKED;
    this.remove(open);
    return open.take(answered, performance.now() - open.handedAt).then(() => undefined, problemOf);
  }

  async next(instance: string, waitMs: number): Promise<ProgramQuestion | undefined> {
    this.wake?.();
    if (this.line.length === 0 && !(await this.untilAsked(waitMs))) return undefined;
    const [open] = this.line;
    if (!open || instance !== this.instance) return undefined;
    if (open.handedAt === undefined) {
      open.handedAt = performance.now();
      const late = `The program ${this.name.program} did not answer within ${open.timeMs} ms.`;
      this.failAfter(open.timeMs, open, new Failure('slow-program', late));
    }
    this.busyUntil = open.handedAt + open.timeMs;
    return { ...open.question, timeMs: Math.max(0, Math.round(this.busyUntil - performance.now())) };
  }

  leave(instance: string): void {
    if (instance !== this.instance) return;
    this.wake?.();
    this.instance = undefined;
    this.heardAt = this.busyUntil = -Infinity;
    const [open] = this.line;
    if (open?.handedAt === undefined) return;
    this.fail(open, new Failure('no-program', `The program ${this.name.program} left without answering.`));
  }

  private untilAsked(waitMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.wake!(), waitMs);
      this.wake = () => {
        clearTimeout(timer);
        this.wake = undefined;
        this.heardAt = performance.now();
        resolve(this.line.length > 0);
      };
    });
  }

  private offerFirst(): void {
    clearTimeout(this.clock);
    const [open] = this.line;
    if (!open) return;
    const absent = new Failure('no-program', `No program has joined as ${this.name.program}; start it.`);
    this.failAfter(Math.max(0, this.busyUntil - performance.now()) + ABSENT_AFTER_MS, open, absent);
    this.wake?.();
  }

  private failAfter(ms: number, open: Open, failure: Failure): void {
    clearTimeout(this.clock);
    this.clock = setTimeout(() => this.fail(open, failure), ms);
  }

  private fail(open: Open, failure: Failure): void {
    this.remove(open);
    open.fail(failure.withRemedy('resume'));
  }

  private remove(open: Open): void {
    const wasFirst = this.line[0] === open;
    this.line = this.line.filter((other) => other !== open);
    if (wasFirst) this.offerFirst();
  }
}
