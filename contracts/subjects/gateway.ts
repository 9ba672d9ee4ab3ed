import type { Call } from '../contract.ts';
import { Invitation, InvitationRequest, JoinRequest } from '../gomoku/guest.ts';
import { Job } from '../job.ts';
import { Name } from '../names.ts';
import { OnRig } from './parts.ts';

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
