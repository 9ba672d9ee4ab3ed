// Who is calling, and who may. The console loads this file, so its schemas are marked as pure.
import { z } from 'zod';
import { Failure } from '../messages/failure.ts';
import { Name } from '../messages/names.ts';

export const ROLES = ['teacher', 'student', 'viewer'] as const;
export const Role = /* @__PURE__ */ z.enum(ROLES);
export type Role = z.infer<typeof Role>;

export const User = /* @__PURE__ */ z.object({ name: Name, role: Role });
export type User = z.infer<typeof User>;

/** Whoever needs no account: a person at the lab's own computer or with its secrets, and the services themselves. */
export const OPERATOR: User = { name: 'operator', role: 'teacher' };

/** Every route and subject states one of these. A teacher may do all but the last. */
export const ACCESS = {
  public: 'Anyone, with no token.',
  metrics: "Every account, and Prometheus's token.",
  viewer: 'Every account.',
  student: 'Students and teachers.',
  'job-owner': "Teachers, and a student unless the job that is named, or that has the rig, is somebody else's.",
  'rig-owner': 'Teachers, and the student who started this simulated rig.',
  teacher: 'Teachers.',
  lab: 'No account: only the services, and those who have their passwords.',
} as const;
export type Access = keyof typeof ACCESS;

const ADMITTED: Record<Role, Access[]> = {
  viewer: ['public', 'metrics', 'viewer'],
  student: ['public', 'metrics', 'viewer', 'student', 'job-owner', 'rig-owner'],
  teacher: ['public', 'metrics', 'viewer', 'student', 'job-owner', 'rig-owner', 'teacher'],
};

/** Whose job or rig it is remains to be checked. A game from before there were accounts states no access. */
export const admits = (access: Access = 'teacher', role: Role): boolean => ADMITTED[role].includes(access);

/** What is begun without an account has no owner. */
export const asOwner = ({ name }: User): string | undefined => (name === OPERATOR.name ? undefined : name);

export const maySteer = ({ name, role }: User, { owner }: { owner?: string }): boolean =>
  role === 'teacher' || (role === 'student' && owner === name);

/** `what` names the thing in a sentence, such as "Job loopy-1f". */
export function requireOwner(caller: User, thing: { owner?: string }, what: string): void {
  if (maySteer(caller, thing)) return;
  const who = thing.owner
    ? `belongs to ${thing.owner}, so only they or a teacher`
    : "is the lab's own, so only a teacher";
  throw new Failure('forbidden', `${what} ${who} may do that. Anyone may press Stop.`);
}
