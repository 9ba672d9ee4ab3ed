import { createHash } from 'node:crypto';
import type { z } from 'zod';
import type { Job } from '../../../contracts/jobs/job.ts';
import { narrateSpan } from '../../../contracts/jobs/queue-words.ts';
import { jobBeforeStart, type Ticket } from '../../../contracts/jobs/queue.ts';
import { ownerOfRig } from '../../../contracts/lab/own-rigs.ts';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import { asOwner, requireOwner, type User } from '../../../contracts/people/access.ts';
import { cancelJob, confirmTable, enqueueJob, findTicket, listQueue } from '../../../contracts/subjects/index.ts';
import { Lab } from '../../../lib/lab/lab.ts';
import { partsOfPlay, vetDeal } from '../../../lib/lab/play-request.ts';
import { loadJob } from '../../../lib/storage/journal.ts';
import { loadTicket } from '../../../lib/storage/tickets.ts';
import type { PlannerContext } from '../../../lib/table/run.ts';
import { repeatUntilAborted } from '../../../lib/work/waiting.ts';
import { Ending, newJobName, type RigJobs } from '../jobs.ts';
import type { PlannerSettings } from '../settings.ts';
import { RigQueue } from './rig-queue.ts';
import { loadTickets } from './tickets.ts';
import { cancellingWithdrawn } from './withdrawn.ts';

const CHECK_MS = 1000;

type Request = z.infer<typeof enqueueJob.request>;

/** The queues of all rigs. */
export class RigQueues {
  private readonly queues = new Map<string, RigQueue>();
  private readonly lab: Lab;

  constructor(
    private readonly planner: PlannerContext,
    private readonly jobsOf: (rig: string) => RigJobs,
    private readonly settings: PlannerSettings,
    private readonly shutdown: AbortSignal,
  ) {
    this.lab = new Lab(planner.bus, planner.storage);
  }

  /** Before the rigs' jobs are recovered. Nothing starts yet. */
  async load(): Promise<void> {
    for (const ticket of await loadTickets(this.planner.storage)) this.of(ticket.rig).line.recall(ticket);
    for (const queue of this.queues.values()) await queue.creditOutage();
  }

  serve(): void {
    const { bus, lease, log } = this.planner;
    bus.serve(enqueueJob, {}, (request, { caller }) => {
      lease.require();
      return this.add(request, caller);
    });
    bus.serve(listQueue, {}, ({ rig, most }) => {
      const empty = { rig, waiting: [], length: 0, ended: [], limitS: this.settings.jobLimitS };
      return this.queues.get(rig)?.view(most) ?? empty;
    });
    bus.serve(findTicket, {}, async ({ job }) => (await this.find(job)) ?? Promise.reject(notQueued(job)));
    bus.serve(cancelJob, {}, ({ job }, { caller }) => this.cancel(job, caller));
    bus.serve(confirmTable, {}, async ({ job }, { caller }) => {
      const ticket = await this.find(job);
      if (!ticket) throw notQueued(job);
      requireOwner(caller, ticket, `Job ${job}`);
      return this.of(ticket.rig).confirm(job);
    });
    void repeatUntilAborted(CHECK_MS, this.shutdown, () => {
      for (const queue of this.queues.values()) queue.check();
      return Promise.resolve();
    });
    const cancelWithdrawn = cancellingWithdrawn(
      this.planner,
      () => [...this.queues.values()].flatMap(({ line }) => line.waiting),
      ({ rig, job }, cause) => this.of(rig).cancel(job, cause),
    );
    void repeatUntilAborted(CHECK_MS, this.shutdown, () =>
      cancelWithdrawn().catch((error: unknown) =>
        log.debug(`Cannot cancel the jobs of withdrawn accounts yet: ${messageOf(error)}`),
      ),
    );
  }

  /** Or else a student could keep a shared rig for ever, by not queueing for it. */
  async limitIfShared(job: Job, { role }: User): Promise<void> {
    if (role !== 'student' || ownerOfRig(job.rig)) return;
    // The job runs, so its owner must hear of it. The ticket is stored as soon as the broker takes it.
    await this.of(job.rig)
      .limit(job)
      .catch(() => undefined);
  }

  private async add({ rig, key, limitS, ...request }: Request, caller: User): Promise<Ticket> {
    const { lab, planner, settings } = this;
    const { game, label } = request;
    const owner = asOwner(caller);
    const job = key ? `${game}-${digestOf([owner, rig, key])}` : newJobName(game);
    const asked = async () => {
      await this.queues.get(rig)?.line.tickets.flush();
      return this.find(job);
    };
    const earlier = key && (await asked());
    if (earlier) return earlier;
    if (await loadJob(planner.bus, { job })) throw new Failure('bad-input', `This key was used for job ${job}.`);
    if (limitS && limitS > settings.jobLimitS && caller.role !== 'teacher')
      throw new Failure('bad-input', `A job may keep a rig for ${narrateSpan(1000 * settings.jobLimitS)} at most.`);

    const isSimulated = await lab.isSimulated(await lab.chooseRig(rig));
    const { start, deal } = partsOfPlay(rig, request, isSimulated);
    await this.jobsOf(rig).vet(start, caller);
    if (deal) await vetDeal(planner.bus, rig, deal);

    const queue = this.of(rig);
    // The same request may have come twice at once.
    const ticket = { job, rig, game, owner, label, limitS: limitS ?? settings.jobLimitS, request, isSimulated };
    if (!queue.line.knows(job)) await queue.line.join(ticket);
    queue.check();
    return (await asked())!;
  }

  private async cancel(name: string, caller: User): Promise<Job> {
    const job = await this.job(name);
    requireOwner(caller, job, `Job ${name}`);
    if (job.state === 'ended') return job;
    await this.of(job.rig).cancel(
      name,
      new Ending('cancelled', `It was cancelled by ${asOwner(caller) ?? 'a person'}.`),
    );
    return this.job(name);
  }

  private async job(name: string): Promise<Job> {
    const ticket = await this.find(name);
    const job = (await loadJob(this.planner.bus, { job: name })) ?? (ticket && jobBeforeStart(ticket));
    if (!job) throw new Failure('not-found', `There is no job ${name}.`);
    return job;
  }

  private async find(job: string): Promise<Ticket | undefined> {
    for (const queue of this.queues.values()) {
      const ticket = queue.line.tickets.get(job);
      if (ticket) return queue.view().waiting.find((placed) => placed.job === job) ?? ticket;
    }
    return loadTicket(this.planner.storage, job);
  }

  private of(rig: string): RigQueue {
    const { queues, planner, lab, settings, shutdown } = this;
    if (!queues.has(rig)) queues.set(rig, new RigQueue(rig, { ...planner, lab }, this.jobsOf(rig), settings, shutdown));
    return queues.get(rig)!;
  }
}

const digestOf = (parts: unknown[]) => createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 12);

const notQueued = (job: string) => new Failure('not-found', `No job ${job} has been queued in the last week.`);
