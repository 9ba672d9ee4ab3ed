import { z } from 'zod';
import { Invitation, InvitationRequest, JoinRequest } from '../../../contracts/gomoku/guest.ts';
import { Job } from '../../../contracts/job.ts';
import { Name } from '../../../contracts/names.ts';
import { inviteGuests, joinFriend } from '../../../contracts/subjects.ts';
import type { Lab } from '../../runtime/lab.ts';
import type { App } from '../app.ts';
import { ErrorBody } from '../errors.ts';
import type { Friends } from '../friends/friends.ts';

export function friendRoutes(app: App, lab: Lab, friends: Friends): void {
  app.post(
    '/api/jobs/:job/invitation',
    {
      schema: {
        summary: inviteGuests.summary,
        params: z.object({ job: Name }),
        body: InvitationRequest,
        response: { 200: Invitation, default: ErrorBody },
      },
    },
    ({ params, body }) => friends.invite(params.job, body),
  );

  app.post(
    '/api/rigs/:rig/gomoku/join',
    {
      schema: {
        summary: joinFriend.summary,
        params: z.object({ rig: Name }),
        body: JoinRequest,
        response: { 201: Job, default: ErrorBody },
      },
    },
    async ({ params, body }, reply) =>
      reply.status(201).send(await friends.join(await lab.chooseRig(params.rig), body)),
  );
}
