import type { z } from 'zod';
import type { Job } from '../../contracts/jobs/job.ts';
import type { PruneRequest, Pruning } from '../../contracts/jobs/prune.ts';
import { jobBeforeStart } from '../../contracts/jobs/queue.ts';
import { faultsReportedBy, type Health, healthOf, type Presence } from '../../contracts/lab/health.ts';
import type { LabOverview, PlayRequest, RigOverview } from '../../contracts/lab/operator.ts';
import { ownerOfRig } from '../../contracts/lab/own-rigs.ts';
import type { Errand } from '../../contracts/lab/simulation.ts';
import type { Call } from '../../contracts/messages/contract.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import type { Point } from '../../contracts/messages/geometry.ts';
import type { User } from '../../contracts/people/access.ts';
import type { HomeRequest } from '../../contracts/rig/bring-up.ts';
import type { Measured } from '../../contracts/rig/measured.ts';
import type { RigStatus } from '../../contracts/rig/rig.ts';
import {
  admitJob,
  closeOwnRig,
  dealAndStart,
  dealTable,
  describeRig,
  homeRig,
  listQueue,
  openOwnRig,
  pauseJob,
  pruneJobs,
  resetRig,
  resumeJob,
  sendHand,
  startJob,
  touchByHand,
} from '../../contracts/subjects/index.ts';
import type { Bus } from '../bus/bus.ts';
import { loadFrame } from '../storage/frames.ts';
import { LatestJobs, loadJob } from '../storage/journal.ts';
import { whileSettingTable } from '../storage/lease.ts';
import { loadMeasured } from '../storage/measured.ts';
import { listPresent } from '../storage/presence.ts';
import type { Storage } from '../storage/storage.ts';
import { loadTicket } from '../storage/tickets.ts';
import { partsOfPlay, vetDeal } from './play-request.ts';
import { Queues } from './queue.ts';
import { requestStop } from './stopping.ts';

/**
 * What an operator does with a running lab, for the CLI and the gateway alike. It looks at who is present
 * before it calls: while anyone watches a wildcard, a call to an absent service waits out its whole deadline.
 */
export class Lab {
  private readonly latestJobs: LatestJobs;

  constructor(
    readonly bus: Bus,
    private readonly storage: Storage,
    /** One who has been watching also knows what has gone silent. */
    private readonly faultsOf = faultsReportedBy,
  ) {
    this.latestJobs = new LatestJobs(bus);
  }

  /** The same lab, whose calls are made for `caller`. */
  as(caller: User): Lab {
    return Object.create(this, { bus: { value: this.bus.as(caller) } }) as Lab;
  }

  async health(): Promise<Health> {
    if (!this.bus.connected) return { ready: false, problems: ['NATS is unreachable.'], services: [] };
    return healthOf(await listPresent(this.storage));
  }

  async overview(): Promise<LabOverview> {
    const health = await this.health();
    const silent: string[] = [];
    const hasPlanner = health.services.some(({ service, problem }) => service === 'planner' && !problem);
    const rigs = rigsIn(health.services).map(async (rig): Promise<RigOverview> => {
      const queue = hasPlanner ? this.glanceAtQueue(rig) : undefined;
      const described = await this.bus.call(describeRig, { rig }, {}, { deadlineMs: 1000 }).catch(() => undefined);
      if (!described && !ownerOfRig(rig)) silent.push(`rig ${rig}: its bridge does not answer`);
      const status = described?.status ?? { rig, state: 'offline', detail: 'Its bridge does not answer.' };
      const abilities = { manual: !!described && !described.geometry, games: described?.games ?? [] };
      return {
        ...status,
        ...abilities,
        camera: described?.camera,
        simulated: isSimulated(health.services, rig),
        job: await this.latestJobs.of(rig),
        queue: await queue,
      };
    });
    const overview = { ...health, faults: this.faultsOf(health.services), rigs: await Promise.all(rigs) };
    // A bridge that was killed still counts as present for some seconds.
    return health.ready && silent.length > 0 ? { ...overview, ready: false, problems: silent } : overview;
  }

  private async glanceAtQueue(rig: string): Promise<RigOverview['queue']> {
    const queue = await this.bus
      .call(listQueue, { rig }, { rig, most: 1 }, { deadlineMs: 1000 })
      .catch(() => undefined);
    return queue?.waiting[0] && { length: queue.length, next: queue.waiting[0] };
  }

  /** The rigs that have a bridge; at least one. */
  async rigs(): Promise<string[]> {
    const rigs = rigsIn((await this.health()).services);
    if (rigs.length === 0) throw new Failure('unavailable', 'No hardware-bridge is running, so the lab has no rig.');
    return rigs;
  }

  /** The named rig if it has a bridge, or else the only one that the lab shares. */
  async chooseRig(name?: string): Promise<string> {
    const rigs = await this.rigs();
    const shared = rigs.filter((rig) => !ownerOfRig(rig));
    if (name === undefined && shared.length === 1) return shared[0]!;
    if (name !== undefined && rigs.includes(name)) return name;
    const choices = rigs.join(', ');
    throw name === undefined
      ? new Failure('bad-input', `The lab has several rigs (${choices}); choose one with --rig.`)
      : new Failure('not-found', `There is no rig named ${JSON.stringify(name)}; the lab has ${choices}.`);
  }

  async isSimulated(rig: string): Promise<boolean> {
    return isSimulated((await this.health()).services, rig);
  }

  get queue(): Queues {
    return new Queues(this);
  }

  async play(rig: string, request: PlayRequest & Record<string, unknown>): Promise<Job> {
    // An account may not set a shared table itself.
    if (this.bus.isOfAccount) return this.bus.call(dealAndStart, { rig }, { ...request, rig });
    await this.require('planner', 'vision', 'solver');
    const { start, deal } = partsOfPlay(rig, request, await this.isSimulated(rig));
    if (!deal) return this.bus.call(startJob, { rig }, start);

    // The planner would refuse these too, but only after the table had been changed or the head had moved.
    await vetDeal(this.bus, rig, deal);
    return whileSettingTable(this.storage.leases, rig, async () => {
      await this.bus.call(admitJob, { rig }, start);
      await this.bus.call(dealTable, { rig }, deal);
      return this.bus.call(startJob, { rig }, start);
    });
  }

  async openOwnRig() {
    await this.require('simulator');
    return this.bus.call(openOwnRig, {}, {});
  }

  async closeOwnRig(rig: string) {
    if (!ownerOfRig(rig)) throw new Failure('bad-input', `Rig ${rig} is shared, so it cannot be closed.`);
    await this.requireSimulated(rig);
    return this.bus.call(closeOwnRig, { rig }, {});
  }

  async prune(request: Partial<PruneRequest>): Promise<Pruning> {
    await this.require('planner');
    return this.bus.call(pruneJobs, {}, request);
  }

  pause(rig: string): Promise<Job> {
    return this.askPlanner(pauseJob, { rig });
  }

  async resume(rig: string): Promise<Job> {
    await this.require('planner', 'vision', 'solver');
    return this.bus.call(resumeJob, { rig }, { rig });
  }

  /** A game's own requests to its job go this way too. */
  async askPlanner<C extends Call>(contract: C, request: z.input<C['request']> & { rig: string }) {
    await this.require('planner');
    return this.bus.call(contract, { rig: request.rig } as never, request);
  }

  async sendHand(rig: string, errand: Errand) {
    await this.requireSimulated(rig);
    return this.bus.call(sendHand, { rig }, errand);
  }

  async touch(rig: string, pixel: Point) {
    await this.requireSimulated(rig);
    return this.bus.call(touchByHand, { rig }, { pixel });
  }

  private async requireSimulated(rig: string): Promise<void> {
    if (!(await this.isSimulated(rig))) throw new Failure('not-found', `There is no simulated rig named ${rig}.`);
  }

  async job(job: string): Promise<Job> {
    const found = await loadJob(this.bus, { job });
    if (found) return found;
    const ticket = await loadTicket(this.storage, job);
    // One that has had the rig, and has no journal, was pruned.
    if (!ticket || (ticket.startedAt && ticket.endedAt)) throw new Failure('not-found', `There is no job ${job}.`);
    return jobBeforeStart(ticket);
  }

  latestJob(rig: string): Promise<Job | undefined> {
    return this.latestJobs.of(rig);
  }

  home(rig: string, request: Partial<HomeRequest>) {
    return this.askPlanner(homeRig, { rig, ...request });
  }

  measured(rig: string): Promise<Measured> {
    return loadMeasured(this.storage, rig);
  }

  frame(id: string): Promise<Buffer> {
    return loadFrame(this.storage, id);
  }

  async hasFrame(id: string): Promise<boolean> {
    return (await this.storage.jobFrames.info(id))?.deleted === false;
  }

  stop(rig: string): Promise<RigStatus> {
    return requestStop(this.bus, rig);
  }

  reset(rig: string): Promise<RigStatus> {
    return this.bus.call(resetRig, { rig }, {});
  }

  async require(...needed: string[]): Promise<void> {
    if (!this.bus.connected) throw new Failure('no-broker', 'NATS is unreachable; check that it is running.');
    const { services } = await this.health();
    const absent = needed.filter((name) => !services.some(({ service, problem }) => service === name && !problem));
    if (absent.length > 0) {
      throw new Failure('unavailable', `The lab has no ready ${absent.join(' or ')} service.`).withRemedy('status');
    }
  }
}

const rigsIn = (services: Presence[]): string[] => [
  ...new Set(services.flatMap(({ service, rig }) => (service === 'hardware-bridge' && rig ? rig : []))),
];

const isSimulated = (services: Presence[], name: string): boolean =>
  services.some(({ service, rig }) => service === 'simulator' && rig === name);
