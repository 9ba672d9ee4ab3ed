import { VIRTUAL_BOARD } from '../../../contracts/games/duel-state.ts';
import type { BackupRecord } from '../../../contracts/jobs/backup.ts';
import { advanceJob, isActive, type Job, type JobEvent } from '../../../contracts/jobs/job.ts';
import { Failure, problemOf } from '../../../contracts/messages/failure.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { appendToJournal, latestJob, readJournal } from '../../../lib/storage/journal.ts';
import { tell } from '../../../lib/terminal/terminal.ts';

type Entry = Extract<BackupRecord, { kind: 'entry' }>['envelope'];

const DURING_JOB = 'The backup was made during the job';
const CUT_OFF = problemOf(new Failure('interrupted', `${DURING_JOB}.`).withRemedy('resume'));

/** A restore writes these itself, so they say nothing of how far a job has come. */
const isCutOff = (event: JobEvent) => event.type === 'paused' && event.reason.message.startsWith(DURING_JOB);

/** How many of a job's entries the lab has, and how many the backup has shown in each of its two readings. */
interface Count {
  stored: number;
  compared: number;
  offered: number;
  lastStoredAt?: string;
  /** The job went on differently here. */
  hasDiverged?: boolean;
}

/** Continues the lab's journals with a backup's. */
export class JournalMerger {
  private readonly counts = new Map<string, Count>();
  private readonly rigsWithNewJobs = new Set<string>();
  private readonly unfinished = new Map<string, Job | undefined>();

  private constructor(private readonly bus: Bus) {}

  static async open(bus: Bus): Promise<JournalMerger> {
    const merger = new JournalMerger(bus);
    for await (const { job, time, event } of readJournal(bus, {})) {
      if (isCutOff(event)) continue;
      const count = merger.countOf(job);
      count.stored++;
      count.lastStoredAt = time;
    }
    return merger;
  }

  compare({ rig, job, time, data }: Entry): void {
    if (isCutOff(data)) return;
    const count = this.countOf(job);
    // Many games run on virtual boards at once, so none of them buries another.
    if (count.stored === 0 && rig !== VIRTUAL_BOARD) this.rigsWithNewJobs.add(rig);
    if (++count.compared !== count.stored || time === count.lastStoredAt) return;
    count.hasDiverged = true;
    tell(`Job ${job} went on differently in this lab, and stays as it is.`);
  }

  addsJobsTo(rig: string): boolean {
    return this.rigsWithNewJobs.has(rig);
  }

  /** A rig's latest job is the last to be written, so restored ones would bury one that the backup does not continue. */
  async requireNoneBuried(): Promise<void> {
    for (const rig of this.rigsWithNewJobs) {
      const job = await latestJob(this.bus, rig);
      if (!job || job.state === 'ended') continue;
      const { stored, compared, hasDiverged } = this.countOf(job.job);
      if (compared >= stored && !hasDiverged) continue;
      const remedy = 'finish it first. Nothing was restored.';
      throw new Failure('rig-busy', `Rig ${rig} has the unfinished job ${job.job}; ${remedy}`);
    }
  }

  /** False if the lab has it already. */
  async add({ rig, job, time, data: event }: Entry): Promise<boolean> {
    if (event.type === 'ended') this.unfinished.delete(job);
    else this.unfinished.set(job, advanceJob(this.unfinished.get(job), { rig, job, time, event }));
    if (!isCutOff(event)) this.countOf(job).offered++;
    if (!this.isGrowing(job)) return false;
    await appendToJournal(this.bus, { rig, job }, event, { time });
    return true;
  }

  async pauseWhatWasRunning(): Promise<void> {
    for (const job of this.unfinished.values()) {
      if (job && isActive(job) && this.isGrowing(job.job))
        await appendToJournal(this.bus, { rig: job.rig, job: job.job }, { type: 'paused', reason: CUT_OFF });
    }
    this.unfinished.clear();
  }

  private isGrowing(job: string): boolean {
    const { stored, offered, hasDiverged } = this.countOf(job);
    return offered > stored && !hasDiverged;
  }

  private countOf(job: string): Count {
    if (!this.counts.has(job)) this.counts.set(job, { stored: 0, compared: 0, offered: 0 });
    return this.counts.get(job)!;
  }
}
