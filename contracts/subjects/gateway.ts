import { Invitation, InvitationRequest, JoinRequest } from '../../games/gomoku/schemas/guest.ts';
import { Job } from '../jobs/job.ts';
import type { Call } from '../messages/contract.ts';
import { Name } from '../messages/names.ts';
import { Nothing, OnRig } from './parts.ts';
import { stopRig } from './rig.ts';

export const inviteGuests = {
  subject: 'tablehand.rpc.gateway.invite',
  summary: 'Gives the links by which a friend plays a game of Gomoku, and others watch it.',
  request: InvitationRequest.extend({ job: Name }),
  reply: Invitation,
  deadlineMs: 10_000,
} as const satisfies Call;

export const joinFriend = {
  subject: 'tablehand.rpc.gateway.join',
  summary: "Starts a game of Gomoku against the person at another rig. Each robot places the other's stones.",
  request: JoinRequest.extend(OnRig.shape),
  reply: Job,
  deadlineMs: 60_000,
} as const satisfies Call;

/** The planner, bridges and the simulator serve it too. */
export const storeStop = {
  subject: 'tablehand.rpc.storage.stop',
  summary: 'Stores a stop for a rig whose bridge is away, for a client that may not write to the storage.',
  request: OnRig.extend(stopRig.request.shape),
  reply: Nothing,
  deadlineMs: 1000,
} as const satisfies Call;
