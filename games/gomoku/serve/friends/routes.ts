import { z } from 'zod';
import { Job } from '../../../../contracts/jobs/job.ts';
import { Name } from '../../../../contracts/messages/names.ts';
import type { App } from '../../../../lib/http/server.ts';
import { ErrorBody } from '../../../../lib/http/errors.ts';
import type { Lab } from '../../../../lib/lab/lab.ts';
import { Invitation, InvitationRequest, JoinRequest } from '../../schemas/guest.ts';
import { inviteGuests, joinFriend } from '../../subjects.ts';
import type { Friends } from './friends.ts';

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
