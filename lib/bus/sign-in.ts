import { existsSync } from 'node:fs';
import {
  AuthorizationError,
  connect,
  createInbox,
  type NatsConnection,
  type NodeConnectionOptions,
  PermissionViolationError,
} from '@nats-io/transport-node';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';
import { SERVICES } from '../../contracts/messages/names.ts';
import { isLoopback } from '../service/listen.ts';
import { type BusUser, readSecret, TOKEN_PREFIX } from './secrets.ts';

const USERS: Record<string, BusUser> = { planner: 'planner', vision: 'worker', solver: 'worker' };

export const userOf = (client: string): BusUser => USERS[client] ?? 'operator';

export const namesAccount = (natsUrl: string): boolean => new URL(natsUrl).password.startsWith(TOKEN_PREFIX);

interface Credentials {
  user?: string;
  pass?: string;
}

/** Fails at once without a broker. Once connected, it reconnects for ever. */
export async function signIn(natsUrl: string, client: string, tls = tlsFor(natsUrl)): Promise<NatsConnection> {
  const url = new URL(natsUrl);
  const user = userOf(client);
  const offers = credentialsFor(url, user);
  for (const credentials of offers) {
    try {
      const nats = await connect({
        servers: url.host,
        name: client,
        ...(tls && { tls }),
        ...credentials,
        // Monitors may not listen here, and a client without a password may be one.
        ...(credentials.user && credentials.user !== 'monitor' && { inboxPrefix: '_TABLEHAND' }),
        timeout: 5000,
        maxReconnectAttempts: -1,
        reconnectTimeWait: 500,
        // A broker that goes silent is noticed within three pings.
        pingInterval: 3000,
      });
      // On a lab's first start, the broker may have made the passwords while this client was reaching it without one.
      const isOutdated = credentialsFor(url, user).length > offers.length;
      const needsMore = !credentials.user && SERVICES.some((name) => name === client) && !(await mayServe(nats));
      if (!isOutdated && !needsMore) return nats;
      await nats.close();
      if (isOutdated) return signIn(natsUrl, client, tls);
    } catch (error) {
      if (error instanceof AuthorizationError) continue;
      const isUntrusted = /certificate/i.test(messageOf(error));
      // The lab's own parts reach it by names that its certificate lacks, and would as gladly do so unencrypted.
      if (isUntrusted && !tls && isOwnLab(url)) return signIn(natsUrl, client, { rejectUnauthorized: false });
      const remedy = isUntrusted
        ? 'use tls:// with an address that its certificate names, and if the lab signs that itself, set TABLEHAND_CA to the file that its console offers as /ca.pem'
        : 'start the lab with "tablehand up" or "docker compose up"';
      throw new Failure('no-broker', `Cannot reach NATS at ${url.host} (${messageOf(error)}); ${remedy}.`);
    }
  }
  if (namesAccount(natsUrl)) {
    const remedy = 'check both, or ask a teacher for a new token';
    throw new Failure('forbidden', `NATS at ${url.host} knows no account ${url.username} with that token; ${remedy}.`);
  }
  const problem = url.username ? 'refused the password' : 'needs a password';
  throw new Failure('forbidden', `NATS at ${url.host} ${problem}; ${howToSignIn(user)}.`);
}

function tlsFor(natsUrl: string): NodeConnectionOptions['tls'] {
  if (new URL(natsUrl).protocol !== 'tls:') return undefined;
  const caFile = process.env.TABLEHAND_CA;
  if (caFile && !existsSync(caFile))
    throw new Failure('invalid-config', `TABLEHAND_CA names ${caFile}, which does not exist.`);
  return caFile ? { caFile } : {};
}

const isOwnLab = ({ hostname }: URL): boolean => isLoopback(hostname) || !!process.env.TABLEHAND_SECRETS_DIR;

/** Services take their requests in queue groups, which the broker refuses to those who only watch and ask. */
async function mayServe(nats: NatsConnection): Promise<boolean> {
  let isRefused = false;
  const probe = nats.subscribe(createInbox(), {
    queue: 'probe',
    callback: (error) => void (isRefused = isDenied(error)),
  });
  await nats.flush();
  probe.unsubscribe();
  return !isRefused;
}

/** A stored password may be that of another lab on this port, and is never offered to another machine unasked. */
function credentialsFor(url: URL, user: BusUser): Credentials[] {
  const { username, password } = url;
  if (username) return [{ user: decodeURIComponent(username), pass: decodeURIComponent(password) }];
  const pass = isOwnLab(url) ? readSecret(user) : undefined;
  return pass ? [{ user, pass }, {}] : [{}];
}

export const howToSignIn = (user: BusUser): string =>
  `set TABLEHAND_NATS_URL to nats://${user}:PASSWORD@HOST:PORT, with the password that "tablehand secret ${user}" prints on the lab's machine (under Compose, after "docker compose exec gateway")`;

/** Whether the broker refused something to this user. */
export const isDenied = (error: unknown): boolean =>
  error instanceof PermissionViolationError || (error instanceof Error && isDenied(error.cause));
