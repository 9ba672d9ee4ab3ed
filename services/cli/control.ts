import type { Job } from '../../contracts/job.ts';
import { count, narratePosition, narrateRig } from '../../contracts/narration.ts';
import type { RigStatus } from '../../contracts/rig.ts';
import { stopEveryRig } from '../../contracts/subjects.ts';
import { requestStop } from '../runtime/stopping.ts';
import { type LabOptions, openLab, withBus, withLab } from './connect.ts';
import { describeMatch } from './match.ts';
import { print, printJson } from './terminal.ts';

const ALL_REPLIES_MS = 1000;

const showRig = (status: RigStatus, { json }: LabOptions) => (json ? printJson(status) : print(narrateRig(status)));

/** A stop is never answered with a question: without a name, every rig stops. */
export function stop(options: LabOptions): Promise<void> {
  return withBus(options, async (bus) => {
    let rigs: string[];
    try {
      rigs = options.rig ? [options.rig] : await (await openLab(bus)).rigs();
    } catch (error) {
      // A monitor may not list the rigs, and JetStream may be in trouble.
      const stopped = await bus.callAll(stopEveryRig, {}, ALL_REPLIES_MS).catch(() => []);
      if (stopped.length === 0) throw error;
      return stopped.forEach((status) => showRig(status, options));
    }
    const stops = rigs.map(async (rig) => showRig(await requestStop(bus, rig), options));
    await Promise.allSettled(stops);
    await Promise.all(stops);
  });
}

export function reset(options: LabOptions): Promise<void> {
  return withLab(options, async (lab) => showRig(await lab.reset(await lab.chooseRig(options.rig)), options));
}

export function pause(options: LabOptions): Promise<void> {
  return withLab(options, async (lab) => {
    const job = await lab.pause(await lab.chooseRig(options.rig));
    if (options.json) printJson(job);
    else print(describeJob(job));
  });
}

export function status(options: LabOptions): Promise<void> {
  return withLab(options, async (lab) => {
    const overview = await lab.overview();
    if (!overview.ready) process.exitCode = 1;
    if (options.json) return printJson(overview);

    print(overview.ready ? 'The lab is ready.' : `The lab is not ready: ${overview.problems.join('; ')}`);
    for (const { service, instance, problem } of overview.services) {
      print(`  ${service.padEnd(17)}${instance.padEnd(24)}${problem ?? 'ready'}`);
    }
    for (const rig of overview.rigs) {
      const place = rig.manual ? 'played by hand' : narratePosition(rig.position ?? {});
      print(`${narrateRig(rig)} It is ${rig.simulated ? 'simulated, and ' : ''}${place}.`);
      print(`  It can play ${rig.games.join(', ') || 'none of the games'}.`);
      if (rig.job) print(describeJob(rig.job).replace(/^/gm, '  '));
    }
  });
}

function describeJob(job: Job): string {
  const { state, outcome, gesturesMade, match, error, request } = job;
  if (match) return describeMatch(job, match);
  const standing = outcome ? `ended ${outcome}` : `is ${state}`;
  return `Job ${job.job} ${standing} after ${count(gesturesMade, 'tap')}.`.concat(
    error ? ` ${error.message}` : request ? ` ${request.instruction}` : '',
  );
}
