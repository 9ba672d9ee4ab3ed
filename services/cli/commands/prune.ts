import { type Command, Option } from 'commander';
import { PruneRequest } from '../../../contracts/jobs/prune.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { addLabCommand, checkedBy } from '../../../lib/terminal/options.ts';
import type { PruneOptions } from '../jobs/prune.ts';

/** An empty text is no age, although `Number` takes it for 0. */
const daysIn = (text: string) => Number(/^(\d+(?:\.\d+)?)d?$/.exec(text)?.[1]);

export function addPruneCommand(program: Command): void {
  addLabCommand(program, 'prune', 'delete jobs that have ended, or their pictures; it lists them, and asks first')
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
