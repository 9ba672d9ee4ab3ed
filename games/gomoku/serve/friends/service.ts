import { networkInterfaces } from 'node:os';
import type { App } from '../../../../lib/http/server.ts';
import type { Feeds } from '../../../../services/gateway/live/feeds.ts';
import type { GatewaySettings } from '../../../../services/gateway/settings.ts';
import type { Lab } from '../../../../lib/lab/lab.ts';
import type { ServiceContext } from '../../../../lib/service/service.ts';
import { inviteGuests, joinFriend } from '../../subjects.ts';
import { Friends } from './friends.ts';
import { createGuestApp, listenForGuests } from './guest-server.ts';
import { friendRoutes } from './routes.ts';

export async function hostFriends(context: ServiceContext<GatewaySettings>, app: App, lab: Lab, feeds: Feeds) {
  const { bus, storage, log, settings, signal, onShutdown } = context;
  const friends = new Friends(lab, storage, signal);
  const guestApp = await createGuestApp(log, friends, feeds);
  onShutdown(() => guestApp.close());
  const port = await listenForGuests(guestApp, settings);
  friends.baseUrl = (settings.guestUrl ?? `http://${nameOf(settings.guestHost)}:${port}`).replace(/\/?$/, '/');

  friendRoutes(app, lab, friends);
  bus.serve(inviteGuests, {}, ({ job, ...request }) => friends.invite(job, request));
  bus.serve(joinFriend, {}, ({ rig, ...request }) => friends.join(rig, request));
  await friends.resumeMirrors();
}

/** How a browser elsewhere would name an address that is listened on. */
function nameOf(host: string): string {
  if (host !== '0.0.0.0' && host !== '::') return host.includes(':') ? `[${host}]` : host;
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((each) => each?.family === 'IPv4' && !each.internal)?.address ?? 'localhost';
}
