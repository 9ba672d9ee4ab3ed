// Every borrowed table whose job has not ended, running or paused, and how long its owner has been quiet.
import { isActive } from '../../../contracts/jobs/job.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { requireOwner } from '../../../contracts/people/access.ts';
import type { Asking } from '../../../lib/bus/answering.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { loadJob } from '../../../lib/storage/journal.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import type { LoanJob } from '../journal.ts';
import { givenBack, type Session } from './session.ts';

/** For the moments between a job's entry and the start of its run, and between the end of that and its last entry. */
const LOOK_AGAIN_MS = 25;

/** The session of each job that is running. */
export const sessions = new Map<string, Session>();

export const whyNotRunning = ({ error }: LoanJob): Failure => (error ? Failure.from(error) : givenBack());

export class Loans {
  private readonly clocks = new Map<string, { asking: number; timer?: NodeJS.Timeout }>();

  constructor(
    private readonly bus: Bus,
    readonly end: (job: Pick<LoanJob, 'rig' | 'job'>, cause: Failure) => Promise<void>,
  ) {}

  /** Starts the job's clock, if it is a loan and has none. */
  watch(job: LoanJob | undefined): void {
    if (job?.loan && job.state !== 'ended' && !this.clocks.has(job.job)) this.count(job, 0);
  }

  /** The owner is not quiet while the work lasts. It gets the job's session, unless that is paused or has ended. */
  async heard<T>(name: string, asking: Asking, work: (job: LoanJob, session?: Session) => T | Promise<T>): Promise<T> {
    const first = await this.load(name);
    requireOwner(asking.caller, first, `Job ${name}`);
    if (first.state === 'ended') return work(first);
    this.count(first, 1);
    try {
      const job = await this.until(name, asking.signal, (now) => !isActive(now) || !!sessions.get(name)?.isOpen);
      return await work(job, isActive(job) ? sessions.get(name) : undefined);
    } finally {
      this.count(first, -1);
    }
  }

  async until(name: string, signal: AbortSignal, isReached: (job: LoanJob) => boolean): Promise<LoanJob> {
    for (; ; await sleep(LOOK_AGAIN_MS, signal)) {
      const job = await this.load(name);
      if (isReached(job)) return job;
    }
  }

  private async load(name: string): Promise<LoanJob> {
    const job: LoanJob | undefined = sessions.get(name)?.table.job ?? (await loadJob(this.bus, { job: name }));
    if (job?.loan) return job;
    throw new Failure('not-found', `No job ${name} has borrowed a table. One that is queued must wait for its turn.`);
  }

  private count(job: LoanJob, change: number): void {
    const clock = this.clocks.get(job.job) ?? { asking: 0 };
    this.clocks.set(job.job, clock);
    clearTimeout(clock.timer);
    if ((clock.asking += change) > 0) return;
    const { quietS } = job.loan!;
    const quiet = new Failure('owner-quiet', `The program that borrowed the table has asked nothing for ${quietS} s.`);
    clock.timer = setTimeout(() => {
      this.clocks.delete(job.job);
      // With the broker away, it is tried again.
      this.end(job, quiet).catch(() => this.watch(job));
    }, 1000 * quietS).unref();
  }
}
