// The one check of a stated access, for routes and subjects alike.
import { ownerOfRig } from '../../../contracts/lab/own-rigs.ts';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { type Access, admits, requireOwner, type User } from '../../../contracts/people/access.ts';
import type { Lab } from '../../../lib/lab/lab.ts';

export function requireRole(access: Access | undefined, { name, role }: User): void {
  if (admits(access, role)) return;
  const who =
    access === 'lab' ? "the lab's services" : admits(access, 'student') ? 'a student or a teacher' : 'a teacher';
  throw new Failure('forbidden', `Only ${who} may do that, and ${name} is a ${role}. Anyone may press Stop.`);
}

/** A job that the lab does not know is left to the service, which has the words for that. */
export async function requireOwnership(
  lab: Lab,
  access: Access | undefined,
  caller: User,
  named: { rig?: string; job?: string },
): Promise<void> {
  if (caller.role === 'teacher' || (access !== 'job-owner' && access !== 'rig-owner')) return;
  const requireRig = () => requireOwner(caller, { owner: ownerOfRig(named.rig) }, `Rig ${named.rig}`);
  if (access === 'rig-owner') return requireRig();
  const job = named.job === undefined ? undefined : await lab.job(named.job).catch(unlessUnknown);
  if (job) requireOwner(caller, job, `Job ${job.job}`);
  if (named.rig === undefined || job?.rig === named.rig) return;
  if (ownerOfRig(named.rig)) requireRig();
  const latest = await lab.latestJob(named.rig);
  if (latest && latest.state !== 'ended') requireOwner(caller, latest, `Job ${latest.job}`);
}

function unlessUnknown(error: unknown): undefined {
  if (!isFailure(error, 'not-found')) throw error;
  return undefined;
}
