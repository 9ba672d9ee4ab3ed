// Whoever may no longer steer a job has none: nobody would watch it, and a real table could start it by itself.
import { VIRTUAL_BOARD } from '../../../contracts/games/duel-state.ts';
import type { Job } from '../../../contracts/jobs/job.ts';
import { loadAccounts } from '../../../lib/storage/accounts.ts';
import { latestJob, rigsWithJobs } from '../../../lib/storage/journal.ts';
import type { PlannerContext } from '../../../lib/table/run.ts';
import { Ending } from '../jobs.ts';
import type { Held } from './tickets.ts';

type Cancel = (job: Pick<Job, 'rig' | 'job'>, cause: Ending) => Promise<void>;

/**
 * It goes by the stored accounts, so it does not matter whether the planner was away when one was withdrawn. A duel is
 * left to its tournament, which another teacher may carry on.
 */
export function cancellingWithdrawn({ bus, storage }: PlannerContext, waiting: () => Held[], cancel: Cancel) {
  let sweptRevision: number | undefined;
  return async (): Promise<void> => {
    const { stored, revision } = await loadAccounts(storage);
    const powerless = stored.accounts.filter(({ hashes, role }) => !hashes || role === 'viewer');
    const owners = new Set<string | undefined>([...stored.removed, ...powerless.map(({ name }) => name)]);
    if (owners.size === 0) return;
    const cause = new Ending('cancelled', "It was cancelled, since its owner's account may no longer run jobs.");

    // These go first, or one of them would get the rig that is freed.
    for (const ticket of waiting()) if (owners.has(ticket.owner) && !ticket.request?.duel) await cancel(ticket, cause);
    if (revision === sweptRevision) return;
    for (const rig of await rigsWithJobs(bus)) {
      const job = rig === VIRTUAL_BOARD ? undefined : await latestJob(bus, rig);
      if (job && job.state !== 'ended' && owners.has(job.owner) && !job.duel) await cancel(job, cause);
    }
    sweptRevision = revision;
  };
}
