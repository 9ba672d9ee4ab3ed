import {
  type JobList,
  type JobQuery,
  type JobSummary,
  resultOf,
  Tally,
  workingMsOf,
} from '../../../contracts/jobs/history.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { jobPruned } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { lastInJournal, readJournal } from '../../../lib/storage/journal.ts';
import { oneAtATime } from '../../../lib/work/waiting.ts';

/** A summary of every job. The journals are read once, and after that only what has been added to them. */
export class JobIndex {
  /** Oldest first. A job that has ended keeps only its summary. */
  private readonly jobs = new Map<string, Tally | JobSummary>();
  /** Frames that were found, which spares asking again for every list. */
  private readonly keptFrames = new Set<string>();
  private sequence = 0;
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly bus: Bus,
    private readonly hasFrame: (id: string) => Promise<boolean>,
  ) {
    // A broker that comes back may have lost entries.
    const readAfresh = () => void this.inTurn(() => Promise.resolve(this.forget()));
    bus.on('reconnect', readAfresh);
    bus.subscribe(jobPruned, {}, ({ picturesOnly }) => (picturesOnly ? this.keptFrames.clear() : readAfresh()));
  }

  async list({ rig, game, result, before, limit }: JobQuery): Promise<JobList> {
    await this.inTurn(() => this.catchUp());
    const all = [...this.jobs.values()].reverse().map((job) => (job instanceof Tally ? job.summary! : job));
    const matches = (job: JobSummary) =>
      (!rig || job.rig === rig) && (!game || job.game === game) && (!result || resultOf(job) === result);
    const start = all.findIndex(({ job }) => job === before) + 1;
    if (before && start === 0) throw new Failure('not-found', `There is no job ${before}.`);

    const [matching, rest] = [all.filter(matches), all.slice(start).filter(matches)];
    const total = (wanted: string) => matching.filter((job) => resultOf(job) === wanted).length;
    return {
      jobs: await Promise.all(rest.slice(0, limit).map((job) => this.withoutLostFrame(job))),
      hasMore: rest.length > limit,
      totals: {
        jobs: matching.length,
        finished: total('finished'),
        unfinished: total('unfinished'),
        workingMs: matching.reduce((sum, job) => sum + workingMsOf(job), 0),
      },
    };
  }

  private async withoutLostFrame(job: JobSummary): Promise<JobSummary> {
    const id = job.frame?.id;
    if (!id || this.keptFrames.has(id)) return job;
    if (!(await this.hasFrame(id))) return { ...job, frame: undefined };
    this.keptFrames.add(id);
    return job;
  }

  private async catchUp(): Promise<void> {
    const last = (await lastInJournal(this.bus, {}))?.sequence ?? 0;
    if (last === this.sequence) return;
    if (last < this.sequence) this.forget();
    for await (const entry of readJournal(this.bus, {}, { after: this.sequence })) {
      this.sequence = entry.sequence;
      const tally = entry.event.type === 'queued' ? new Tally() : this.jobs.get(entry.job);
      if (!(tally instanceof Tally)) continue;
      tally.add(entry);
      this.jobs.set(entry.job, entry.event.type === 'ended' ? tally.summary! : tally);
    }
    this.sequence = Math.max(this.sequence, last);
  }

  private forget(): void {
    this.jobs.clear();
    this.keptFrames.clear();
    this.sequence = 0;
  }
}
