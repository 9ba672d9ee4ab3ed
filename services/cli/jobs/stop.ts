import type { RigStatus } from '../../../contracts/rig/rig.ts';
import { stopEveryRig } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { requestStop } from '../../../lib/lab/stopping.ts';
import { latestJob, rigsWithJobs } from '../../../lib/storage/journal.ts';
import { type LabOptions, openLab, withBus } from '../../../lib/terminal/connect.ts';
import { tellFailure } from '../../../lib/terminal/terminal.ts';
import { showRig } from './control.ts';

const ALL_REPLIES_MS = 1000;

/** A stop is never answered with a question: without a name, every rig stops. */
export function stop(options: LabOptions): Promise<void> {
  return withBus(options, async (bus) => {
    if (options.rig) return showRig(await requestStop(bus, options.rig), options);
    const stopped = new Set<string>();
    function confirm(status: RigStatus): void {
      if (!stopped.has(status.rig)) showRig(status, options);
      stopped.add(status.rig);
    }
    // The broadcast needs no list of rigs, which a monitor may not have, and which a restarted broker has forgotten.
    const broadcast = bus.callAll(stopEveryRig, {}, ALL_REPLIES_MS).catch(() => []);
    const listing = openLab(bus).then((lab) => lab.rigs());
    const listed = await listing.catch((): string[] => []);
    const stops = new Map<string, Promise<void>>();
    function stopByName(rig: string): void {
      if (stops.has(rig)) return;
      stops.set(rig, requestStop(bus, rig).then(confirm));
      stops.get(rig)!.catch(() => undefined);
    }
    listed.forEach(stopByName);
    for (const status of await broadcast) {
      if (status.pendingStop) stopByName(status.rig);
      else confirm(status);
    }
    const failures = (await Promise.allSettled(stops.values())).filter((result) => result.status === 'rejected');

    const unfinished = await rigsWithUnfinishedJobs(bus).catch(() => []);
    for (const rig of unfinished.filter((rig) => !stopped.has(rig) && !stops.has(rig))) {
      await requestStop(bus, rig).then(confirm, tellFailure);
    }
    for (const { reason } of failures.slice(1)) tellFailure(reason);
    if (failures[0]) throw failures[0].reason;
    if (stopped.size === 0) await listing;
  });
}

async function rigsWithUnfinishedJobs(bus: Bus): Promise<string[]> {
  const jobs = await Promise.all([...(await rigsWithJobs(bus))].map((rig) => latestJob(bus, rig)));
  return jobs.flatMap((job) => (job && job.state !== 'ended' ? job.rig : []));
}
