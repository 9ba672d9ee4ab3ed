// The one check of a stated access, for routes and subjects alike.
import type { Job } from '../../../contracts/jobs/job.ts';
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
  const job = named.job === undefined ? undefined : await whoseJob(lab, named.job);
  if (job) requireOwner(caller, job, `Job ${job.job}`);
  if (named.rig === undefined || job?.rig === named.rig) return;
  if (ownerOfRig(named.rig)) requireRig();
  const latest = await lab.latestJob(named.rig);
  if (latest && latest.state !== 'ended') requireOwner(caller, latest, `Job ${latest.job}`);
}

const MOST_REMEMBERED = 1000;
/** A job never changes hands, and finding out means reading its whole journal. */
const remembered = new Map<string, Pick<Job, 'job' | 'rig' | 'owner'>>();

async function whoseJob(lab: Lab, job: string) {
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  try {
    const { rig, owner } = remembered.get(job) ?? (await lab.job(job));
    return remembered.set(job, { job, rig, owner }).get(job);
  } catch (error) {
    if (!isFailure(error, 'not-found')) throw error;
    return undefined;
  }
}
