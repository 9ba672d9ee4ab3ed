import { Argument, type Command, Option } from 'commander';
import { z } from 'zod';
import { PruneRequest } from '../../../contracts/jobs/prune.ts';
import { OCCASIONS, WebhookSettings } from '../../../contracts/lab/webhook.ts';
import { Name } from '../../../contracts/messages/names.ts';
import type { LabOptions } from '../../../lib/terminal/connect.ts';
import { addLabCommand, addRigCommand, checkedBy, numberIn } from '../../../lib/terminal/options.ts';
import type { BackupOptions } from '../backup/backup.ts';
import type { RestoreOptions } from '../backup/restore.ts';
import type { ResumeOptions } from '../jobs/play.ts';
import type { PruneOptions } from '../jobs/prune.ts';
import type { WatchOptions } from '../jobs/watch.ts';
import type { WebhookAction, WebhookOptions } from '../jobs/webhook.ts';

/** An empty text is no age, although `Number` takes it for 0. */
const daysIn = (text: string) => Number(/^(\d+(?:\.\d+)?)d?$/.exec(text)?.[1]);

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
  const queue = () => import('../jobs/queue.ts');
  onRig('queue', 'show who waits for the rig, and for how long').action(async (options: LabOptions) =>
    (await queue()).showQueue(options),
  );
  onRig('ready', 'say that the real table is laid for the job whose turn it is, which then starts')
    .argument('[job]', 'the job; without it, whichever has its turn', checkedBy(Name))
    .action(async (job: string | undefined, options: LabOptions) => (await queue()).ready(job, options));
  onRig('cancel', 'take a job out of the queue, or end it after the motion under way')
    .argument('[job]', 'the job; without it, the one that has the rig', checkedBy(Name))
    .action(async (job: string | undefined, options: LabOptions) => (await queue()).cancel(job, options));
  onLab('own-rig', 'start a simulated rig of your own, which goes away when it is not used').action(
    async (options: LabOptions) => (await queue()).openOwnRig(options),
  );
  onLab('status', 'show the services, the rigs and their jobs').action(control('status'));

  onLab('watch', 'show the bus as it happens')
    .argument('[subject]', 'a NATS subject, with wildcards', checkedBy(z.string().regex(/^[^\s.]+(\.[^\s.]+)*$/)))
    .option('--all', 'show requests too, not only events and logs')
    .action(async (subject: string | undefined, options: WatchOptions) =>
      (await import('../jobs/watch.ts')).watch(subject, options),
    );

  onLab('webhook', 'have an address told of jobs that end, pause or wait; "set" reads it from standard input')
    .addArgument(new Argument('[action]').choices(['show', 'set', 'test', 'remove']).default('show'))
    .addOption(new Option('--events <event...>', 'with set: which to tell of; by default all').choices(OCCASIONS))
    .option(
      '--wait-s <seconds>',
      'with set: how long a job waits before that is told; 60 by default',
      checkedBy(WebhookSettings.shape.waitS, numberIn),
    )
    .action(async (action: WebhookAction, options: WebhookOptions) =>
      (await import('../jobs/webhook.ts')).manageWebhook(action, options),
    );

  onLab('backup', "save the lab's jobs, key frames, calibrations, stops and accounts as one file")
    .argument('<file>', 'such as lab.backup.gz; - for standard output')
    .option('--profile <file...>', 'rig profiles to take along')
    .action(async (file: string, options: BackupOptions) =>
      (await import('../backup/backup.ts')).backup(file, options),
    );

  onLab('restore', 'add what a backup holds to the lab; nothing moves')
    .argument('<file>', '- for standard input')
    .option('--replace', 'overwrite calibrations, profiles and accounts that differ')
    .option('--profiles-to <folder>', 'where its rig profiles go', '.')
    .action(async (file: string, options: RestoreOptions) =>
      (await import('../backup/restore.ts')).restore(file, options),
    );

  onLab('prune', 'delete jobs that have ended, or their pictures; it lists them, and asks first')
    .argument('[job...]', 'the jobs; without any, those that are old enough', (job, earlier: string[] = []) => [
      ...earlier,
      checkedBy(Name)(job),
    ])
    .option(
      '--older-than <days>',
      'only jobs that ended so long ago; 30 if no job is named, and 0 for all',
      checkedBy(PruneRequest.shape.olderThanDays, daysIn, 'Expected a number of days'),
    )
    .option('--rig <rig>', "only this rig's jobs", checkedBy(Name))
    .option('--pictures-only', 'keep the journals, so that the jobs stay in the history')
    .addOption(new Option('--dry-run', 'only list them').conflicts('yes'))
    .option('-y, --yes', 'delete without asking')
    .action(async (jobs: string[], options: PruneOptions) => (await import('../jobs/prune.ts')).prune(jobs, options));
}
