import { jetstreamManager } from '@nats-io/jetstream';
import type { ObjectInfo } from '@nats-io/obj';
import { type JobSummary, Tally } from '../../contracts/jobs/history.ts';
import { frameIn } from '../../contracts/jobs/job.ts';
import { MOST_PRUNED, type PruneRequest, type Pruning } from '../../contracts/jobs/prune.ts';
import { narratePruning } from '../../contracts/lab/disk.ts';
import { subjectOf } from '../../contracts/messages/contract.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import { jobJournal, jobPruned } from '../../contracts/subjects/index.ts';
import type { Bus } from '../../lib/bus/bus.ts';
import { readJournal } from '../../lib/storage/journal.ts';
import { JOBS_STREAM } from '../../lib/storage/storage.ts';
import type { PlannerContext } from '../../lib/table/run.ts';

const DAY_MS = 24 * 3_600_000;

type Context = Pick<PlannerContext, 'bus' | 'storage' | 'log'>;

/** Only jobs that have ended are touched, and nothing writes to those any more. */
export async function prune(context: Context, request: PruneRequest, signal?: AbortSignal): Promise<Pruning> {
  const { picturesOnly, confirm } = request;
  // Listed before the journals are read, so that the job of each of these pictures is known.
  const stored = await context.storage.jobFrames.list();
  const { jobs, namedBy } = await readJobs(context.bus, signal);
  const chosen = choose(jobs, request);
  const pictures = picturesOf(chosen, jobs, namedBy, stored);
  const matching = [...pictures].filter(([, own]) => !picturesOnly || own.length > 0);
  const doomed = matching.slice(0, MOST_PRUNED);
  const pruning = {
    deleted: confirm,
    picturesOnly,
    jobs: doomed.map(([{ job, rig, game, updatedAt }, own]) => {
      const bytes = own.reduce((sum, { size }) => sum + size, 0);
      return { job, rig, game, updatedAt, pictures: own.length, bytes };
    }),
    more: matching.length - doomed.length,
  };
  if (!confirm || doomed.length === 0) return pruning;
  for (const [job, own] of doomed) {
    signal?.throwIfAborted();
    await remove(context, job, own, picturesOnly);
  }
  context.log.info(`Deleted ${narratePruning(pruning)}, as asked.`);
  return pruning;
}

async function readJobs(bus: Bus, signal?: AbortSignal) {
  const tallies = new Map<string, Tally>();
  const namedBy = new Map<string, string>();
  for await (const entry of readJournal(bus, {}, { signal })) {
    if (entry.event.type === 'queued') tallies.set(entry.job, new Tally());
    tallies.get(entry.job)?.add(entry);
    const frame = frameIn(entry.event);
    if (frame) namedBy.set(frame.id, entry.job);
  }
  return { jobs: [...tallies.values()].map(({ summary }) => summary!), namedBy };
}

function choose(jobs: JobSummary[], { jobs: names, olderThanDays, rig }: PruneRequest): JobSummary[] {
  const named = new Set(names);
  const byName = new Map(jobs.map((job) => [job.job, job]));
  for (const name of named) {
    const state = byName.get(name)?.state;
    if (!state) throw new Failure('not-found', `There is no job ${name}. Nothing was deleted.`);
    if (state !== 'ended')
      throw new Failure('rig-busy', `Job ${name} is ${state}, and is kept until it ends. Nothing was deleted.`);
  }
  const endedBy = olderThanDays === undefined ? Infinity : Date.now() - olderThanDays * DAY_MS;
  return jobs.filter(
    (job) =>
      job.state === 'ended' &&
      Date.parse(job.updatedAt) <= endedBy &&
      (!names || named.has(job.job)) &&
      (!rig || job.rig === rig),
  );
}

/** A look that had to be repeated leaves a picture that no entry names. It goes with the last job of its time. */
function picturesOf(chosen: JobSummary[], jobs: JobSummary[], namedBy: Map<string, string>, stored: ObjectInfo[]) {
  const pictures = new Map(chosen.map(({ job }) => [job, [] as ObjectInfo[]]));
  const spans = jobs.map(({ job, state, startedAt, updatedAt }) => ({
    job,
    from: Date.parse(startedAt),
    to: state === 'ended' ? Date.parse(updatedAt) : Infinity,
  }));
  function jobsAt(time: number): string[] {
    return spans.filter(({ from, to }) => from <= time && time <= to).map(({ job }) => job);
  }
  for (const picture of stored) {
    const named = namedBy.get(picture.name);
    const owners = named ? [named] : jobsAt(Date.parse(picture.mtime));
    if (owners.length > 0 && owners.every((job) => pictures.has(job))) pictures.get(owners.at(-1)!)!.push(picture);
  }
  return new Map(chosen.map((job) => [job, pictures.get(job.job)!]));
}

/** The journal goes last, so that pruning that was cut short can be asked for again. */
async function remove({ bus, storage }: Context, { rig, job }: JobSummary, own: ObjectInfo[], picturesOnly: boolean) {
  for (const { name } of own) {
    if (await storage.recentFrames.info(name)) await storage.recentFrames.delete(name);
    await storage.jobFrames.delete(name);
  }
  if (!picturesOnly) {
    if (await storage.invitations.get(job)) await storage.invitations.purge(job);
    const { streams } = await jetstreamManager(bus.nats, { checkAPI: false });
    await streams.purge(JOBS_STREAM, { filter: subjectOf(jobJournal, { rig, job }) });
  }
  bus.publish(jobPruned, { rig, job }, { picturesOnly });
}
