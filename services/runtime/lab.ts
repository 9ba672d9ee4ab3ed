import { Failure } from '../../contracts/failure.ts';
import { type Health, healthOf, type Presence } from '../../contracts/health.ts';
import { isActive, type Job, rigBusy } from '../../contracts/job.ts';
import type { LabOverview, PlayRequest, RigOverview } from '../../contracts/operator.ts';
import { refuseUnlessUsable, type RigStatus } from '../../contracts/rig.ts';
import { dealTable, describeRig, pauseJob, resetRig, resumeJob, startJob, stopRig } from '../../contracts/subjects.ts';
import type { Bus } from './bus.ts';
import { latestJob } from './journal.ts';
import { listPresent } from './presence.ts';
import type { Storage } from './storage.ts';

/**
 * What an operator does with a running lab, for the CLI and the gateway alike. It looks at who is present
 * before it calls: while anyone watches a wildcard, a call to an absent service waits out its whole deadline.
 */
export class Lab {
  constructor(
    readonly bus: Bus,
    private readonly storage: Storage,
  ) {}

  async health(): Promise<Health> {
    if (!this.bus.connected) return { ready: false, problems: ['NATS is unreachable.'], services: [] };
    return healthOf(await listPresent(this.storage.presence));
  }

  async overview(): Promise<LabOverview> {
    const health = await this.health();
    const rigs = rigsIn(health.services).map(async (rig): Promise<RigOverview> => {
      const { status } = await this.bus
        .call(describeRig, { rig }, {}, { deadlineMs: 1000 })
        .catch(() => ({ status: { rig, state: 'offline' as const, detail: 'Its bridge does not answer.' } }));
      return { ...status, simulated: isSimulated(health.services, rig), job: await latestJob(this.bus, rig) };
    });
    return { ...health, rigs: await Promise.all(rigs) };
  }

  /** The rigs that have a bridge; at least one. */
  async rigs(): Promise<string[]> {
    const rigs = rigsIn((await this.health()).services);
    if (rigs.length === 0) throw new Failure('unavailable', 'No hardware-bridge is running, so the lab has no rig.');
    return rigs;
  }

  /** The named rig if it has a bridge, or else the lab's only one. */
  async chooseRig(name?: string): Promise<string> {
    const rigs = await this.rigs();
    if (name === undefined && rigs.length === 1) return rigs[0]!;
    if (name !== undefined && rigs.includes(name)) return name;
    const choices = rigs.join(', ');
    throw name === undefined
      ? new Failure('bad-input', `The lab has several rigs (${choices}); choose one with --rig.`)
      : new Failure('not-found', `There is no rig named ${JSON.stringify(name)}; the lab has ${choices}.`);
  }

  async isSimulated(rig: string): Promise<boolean> {
    return isSimulated((await this.health()).services, rig);
  }

  async play(rig: string, { deal, ...table }: PlayRequest): Promise<Job> {
    await this.require('planner', 'vision', 'solver');
    const setsTable = deal && (await this.isSimulated(rig));
    if (!setsTable && (table.id ?? table.seed ?? table.preset) !== undefined) {
      throw new Failure('bad-input', 'An ID, a seed or a preset applies only when a simulated rig deals the puzzle.');
    }
    if (setsTable) {
      // The planner would refuse too, but only after the puzzle under the stylus had been swapped.
      const current = await latestJob(this.bus, rig);
      if (isActive(current)) throw rigBusy(current!);
      refuseUnlessUsable((await this.bus.call(describeRig, { rig }, {})).status);
      await this.bus.call(dealTable, { rig }, table);
    }
    return this.bus.call(startJob, { rig }, { rig, game: table.game });
  }

  async pause(rig: string): Promise<Job> {
    await this.require('planner');
    return this.bus.call(pauseJob, { rig }, { rig });
  }

  async resume(rig: string): Promise<Job> {
    await this.require('planner', 'vision', 'solver');
    return this.bus.call(resumeJob, { rig }, { rig });
  }

  stop(rig: string): Promise<RigStatus> {
    return this.bus.call(stopRig, { rig }, {});
  }

  reset(rig: string): Promise<RigStatus> {
    return this.bus.call(resetRig, { rig }, {});
  }

  async require(...needed: string[]): Promise<void> {
    const { services } = await this.health();
    const absent = needed.filter((name) => !services.some(({ service, problem }) => service === name && !problem));
    if (absent.length > 0) {
      throw new Failure(
        'unavailable',
        `The lab has no ready ${absent.join(' or ')} service; check "tablehand status".`,
      );
    }
  }
}

const rigsIn = (services: Presence[]): string[] => [
  ...new Set(services.flatMap(({ service, rig }) => (service === 'hardware-bridge' && rig ? rig : []))),
];

const isSimulated = (services: Presence[], name: string): boolean =>
  services.some(({ service, rig }) => service === 'simulator' && rig === name);
