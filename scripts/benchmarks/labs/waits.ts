// Every wait of a benchmark has a limit, and says what did not happen.
import { advanceJob, isActive, type Job } from '../../../contracts/jobs/job.ts';
import { messageOf } from '../../../contracts/messages/failure.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { readJournal } from '../../../lib/storage/journal.ts';
import { sleep, unlessAborted } from '../../../lib/work/waiting.ts';

const POLL_MS = 100;
/** A job may neither fall silent, nor talk for ever. */
const JOB_LIMITS = { silenceMs: 180_000, totalMs: 1_200_000 };

const late = (what: string, ms: number) => `Waited ${Math.round(ms / 1000)} s in vain for ${what}.`;

export async function within<T>(ms: number, what: string, work: Promise<T>): Promise<T> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(new Error(late(what, ms))), ms);
  return unlessAborted(work, limit.signal).finally(() => clearTimeout(timer));
}

/** Tries until the attempt neither fails nor gives false or undefined. */
export async function until<T>(
  ms: number,
  what: string,
  attempt: () => T | false | undefined | Promise<T | false | undefined>,
): Promise<T> {
  let excuse = '';
  for (const end = performance.now() + ms; performance.now() < end; await sleep(POLL_MS)) {
    try {
      const result = await within(ms, 'an answer', Promise.resolve(attempt()));
      if (result !== false && result !== undefined) return result;
    } catch (error) {
      excuse = ` ${messageOf(error)}`;
    }
  }
  throw new Error(late(what, ms) + excuse);
}

/** Yields the job as it is after each entry of its journal, until it has ended or paused. */
export async function* watchJob(bus: Bus, { rig, job: name }: Pick<Job, 'rig' | 'job'>, limits = JOB_LIMITS) {
  const stuck = new AbortController();
  const giveUp = (what: string, ms: number) => setTimeout(() => stuck.abort(new Error(late(what, ms))), ms);
  const silence = giveUp(`a word from ${name}`, limits.silenceMs);
  const total = giveUp(`the end of ${name}`, limits.totalMs);
  let job: Job | undefined;
  try {
    for await (const entry of readJournal(bus, { rig, job: name }, { follow: true, signal: stuck.signal })) {
      silence.refresh();
      job = advanceJob(job, entry)!;
      yield { job, event: entry.event };
      if (!isActive(job)) return;
    }
    throw new Error(`The journal of ${name} broke off.`);
  } finally {
    for (const timer of [silence, total]) clearTimeout(timer);
  }
}

/** The job as it is once it has ended or paused. */
export async function followJob(bus: Bus, started: Job): Promise<Job> {
  let last = started;
  for await (const { job } of watchJob(bus, started)) last = job;
  return last;
}
