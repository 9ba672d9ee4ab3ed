import { networkInterfaces } from 'node:os';
import { Job } from '../../../../contracts/jobs/job.ts';
import { creating, ofJob, ofRig, replying } from '../../../../lib/http/routes.ts';
import type { Gateway } from '../../../../lib/http/serve.ts';
import { Invitation, InvitationRequest, JoinRequest } from '../../schemas/guest.ts';
import { inviteGuests, joinFriend } from '../../subjects.ts';
import type { GuestSettings } from '../settings.ts';
import { Friends } from './friends.ts';
import { createGuestApp, listenForGuests } from './guest-server.ts';

export async function hostFriends(gateway: Gateway<GuestSettings>): Promise<void> {
  const { app, lab, bus, storage, settings, signal, onShutdown } = gateway;
  const friends = new Friends(lab, storage, signal);
  const guestApp = await createGuestApp(gateway, friends);
  onShutdown(() => guestApp.close());
  const port = await listenForGuests(guestApp, settings);
  friends.baseUrl = (settings.guestUrl ?? `http://${nameOf(settings.guestHost)}:${port}`).replace(/\/?$/, '/');

  app.post(
    '/api/jobs/:job/invitation',
    replying(inviteGuests.summary, Invitation, { access: 'job-owner', ...ofJob, body: InvitationRequest }),
    ({ params, body }) => friends.invite(params.job, body),
  );
  app.post(
    '/api/rigs/:rig/gomoku/join',
    creating(joinFriend.summary, Job, { access: joinFriend.access, ...ofRig, body: JoinRequest }),
    async ({ params, body, caller }, reply) =>
      reply.status(201).send(await friends.join(await lab.chooseRig(params.rig), body, caller)),
  );
  bus.serve(inviteGuests, {}, ({ job, ...request }) => friends.invite(job, request));
  bus.serve(joinFriend, {}, ({ rig, ...request }, { caller }) => friends.join(rig, request, caller));
  await friends.resumeMirrors();
}

/** How a browser elsewhere would name an address that is listened on. */
function nameOf(host: string): string {
  if (host !== '0.0.0.0' && host !== '::') return host.includes(':') ? `[${host}]` : host;
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((each) => each?.family === 'IPv4' && !each.internal)?.address ?? 'localhost';
}
