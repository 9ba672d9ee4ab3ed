import { count } from '../../../contracts/jobs/narration.ts';
import type { PrunedJob, Pruning } from '../../../contracts/jobs/prune.ts';
import { narrateBytes, narratePruning } from '../../../contracts/lab/disk.ts';
import { agrees, canAsk } from '../../../lib/terminal/asking.ts';
import { type LabOptions, withLab } from '../../../lib/terminal/connect.ts';
import { print, printJson, tell } from '../../../lib/terminal/terminal.ts';

export type PruneOptions = LabOptions & { olderThan?: number; picturesOnly?: boolean; yes?: boolean; dryRun?: boolean };

const USUAL_AGE_DAYS = 30;

export function prune(names: string[], options: PruneOptions): Promise<void> {
  const { rig, picturesOnly, json, yes, dryRun } = options;
  const jobs = names.length > 0 ? names : undefined;
  const olderThanDays = options.olderThan ?? (jobs ? undefined : USUAL_AGE_DAYS);
  return withLab(options, async (lab) => {
    const found = await lab.prune({ jobs, olderThanDays, rig, picturesOnly, confirm: yes });
    if (json) return printJson(found);
    if (found.jobs.length === 0) {
      const age = olderThanDays ? ` ${count(olderThanDays, 'day')} ago or more` : '';
      return print(`Nothing to delete: no such job${picturesOnly ? ' with pictures' : ''} ended${age}.`);
    }
    found.jobs.map(describe).forEach((line) => print(line));
    print(summarise(found));
    if (yes || dryRun) return;
    if (!canAsk(options)) return tell('Nothing was deleted; to delete them, add --yes.');
    if (!(await agrees('Delete them for good?'))) return tell('Nothing was deleted.');
    // By name, so that a job that has ended meanwhile does not go unseen.
    print(summarise(await lab.prune({ jobs: found.jobs.map(({ job }) => job), picturesOnly, confirm: true })));
  });
}

const describe = ({ job, rig, updatedAt, pictures, bytes }: PrunedJob) =>
  `${job.padEnd(18)} on ${rig}, ended ${updatedAt.slice(0, 10)}: ${count(pictures, 'picture')}, ${narrateBytes(bytes)}`;

const summarise = (pruning: Pruning) =>
  `${pruning.deleted ? 'Deleted' : 'Would delete'} ${narratePruning(pruning)}.`.concat(
    pruning.more > 0 ? ` Run this again for ${pruning.more} more.` : '',
  );
