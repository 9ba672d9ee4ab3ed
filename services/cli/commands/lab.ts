import type { Command } from 'commander';
import { z } from 'zod';
import type { LabOptions } from '../../../lib/terminal/connect.ts';
import { addLabCommand, addRigCommand, checkedBy } from '../../../lib/terminal/options.ts';
import type { ResumeOptions } from '../jobs/play.ts';
import type { WatchOptions } from '../jobs/watch.ts';
import { addBackupCommands } from './backup.ts';
import { addBringUpCommands } from './bring-up.ts';
import { addPruneCommand } from './prune.ts';

export function addLabCommands(program: Command): void {
  const onLab = addLabCommand.bind(undefined, program);
  const onRig = addRigCommand.bind(undefined, program);

  const control = (name: 'reset' | 'pause' | 'status') => async (options: LabOptions) =>
    (await import('../jobs/control.ts'))[name](options);
  onRig('stop', 'halt at once, and stay still until a reset; without --rig, every rig').action(
    async (options: LabOptions) => (await import('../jobs/stop.ts')).stop(options),
  );
  onRig('reset', 'lift a stop; nothing moves').action(control('reset'));
  onRig('pause', 'pause the job after the motion under way').action(control('pause'));
  onRig('resume', 'go on with the paused job, and wait for its outcome')
    .option('--no-wait', 'return as soon as the job runs')
    .action(async (options: ResumeOptions) => (await import('../jobs/play.ts')).resume(options));
  onLab('status', 'show the services, the rigs and their jobs').action(control('status'));

  onLab('watch', 'show the bus as it happens')
    .argument('[subject]', 'a NATS subject, with wildcards', checkedBy(z.string().regex(/^[^\s.]+(\.[^\s.]+)*$/)))
    .option('--all', 'show requests too, not only events and logs')
    .action(async (subject: string | undefined, options: WatchOptions) =>
      (await import('../jobs/watch.ts')).watch(subject, options),
    );

  addBackupCommands(program);
  addPruneCommand(program);
  addBringUpCommands(program);
}
