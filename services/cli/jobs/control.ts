import type { Job } from '../../../contracts/jobs/job.ts';
import { count, narratePosition, narrateRig } from '../../../contracts/jobs/narration.ts';
import { narrateFault } from '../../../contracts/lab/faults.ts';
import type { RigStatus } from '../../../contracts/rig/rig.ts';
import { type LabOptions, withLab, withRig } from '../../../lib/terminal/connect.ts';
import { explainDisk, terminalOf } from '../../../lib/terminal/following.ts';
import { explain, withAdvice } from '../../../lib/terminal/remedies.ts';
import { answer, print, printJson } from '../../../lib/terminal/terminal.ts';

export const showRig = (status: RigStatus, options: LabOptions): void =>
  answer(options, status, narrateRig(withAdvice(status)));

export const reset = (options: LabOptions): Promise<void> =>
  withRig(options, async (lab, rig) => showRig(await lab.reset(rig), options));

export const pause = (options: LabOptions): Promise<void> =>
  withRig(options, async (lab, rig) => {
    const job = await lab.pause(rig);
    answer(options, job, await describeJob(job));
  });

export function status(options: LabOptions): Promise<void> {
  return withLab(options, async (lab) => {
    const overview = await lab.overview();
    if (!overview.ready) process.exitCode = 1;
    if (options.json) return printJson(overview);

    print(overview.ready ? 'The lab is ready.' : `The lab is not ready: ${overview.problems.join('; ')}`);
    for (const { service, instance, problem } of overview.services) {
      print(`  ${service.padEnd(17)}${instance.padEnd(24)}${problem ?? 'ready'}`);
    }
    for (const fault of overview.faults) print(narrateFault(fault));
    if (overview.disk) print(explainDisk(overview.disk));
    for (const rig of overview.rigs) {
      const place = rig.manual ? 'played by hand' : narratePosition(rig.position ?? {});
      print(`${narrateRig(withAdvice(rig))} It is ${rig.simulated ? 'simulated, and ' : ''}${place}.`);
      print(`  It can play ${rig.games.join(', ') || 'none of the games'}.`);
      if (rig.job) print((await describeJob(rig.job)).replace(/^/gm, '  '));
      if (rig.queue) print(`  Its queue holds ${count(rig.queue.length, 'job')}.`);
    }
  });
}

async function describeJob(job: Job): Promise<string> {
  const terminal = await terminalOf(job.game);
  if (terminal.describe) return terminal.describe(job);
  const { state, outcome, error, request } = job;
  const standing = outcome ? `ended ${outcome}` : `is ${state}`;
  const done = terminal.progress ? ` after ${terminal.progress(job)}` : '';
  const note = error ? explain(error) : request?.instruction;
  return [`Job ${job.job} ${standing}${done}.${note ? ` ${note}` : ''}`, ...(terminal.draw?.(job) ?? [])].join('\n');
}
