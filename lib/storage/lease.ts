import { hostname } from 'node:os';
import { JetStreamApiError } from '@nats-io/jetstream';
import type { KV } from '@nats-io/kv';
import { z } from 'zod';
import { Failure, isFailure, messageOf } from '../../contracts/messages/failure.ts';
import { howToSignIn, isDenied } from '../bus/sign-in.ts';
import type { ServiceContext } from '../service/service.ts';
import { repeatUntilAborted, sleep } from '../work/waiting.ts';
import { LEASE_TTL_MS } from './storage.ts';

export const PLANNER_LEASE = 'planner';
export const bridgeLease = (rig: string): string => `bridge.${rig}`;

const RENEWAL_MS = 1000;
/** Three renewals missed. */
const SILENCE_MS = 3 * RENEWAL_MS + 500;
const WATCH_MS = 250;

/** The first entry cannot know its own revision; renewals carry it forward. */
const Claim = z.object({ holder: z.string(), host: z.string().optional(), since: z.int().optional() });

/** Who holds the lease, and the revision at which they took it. */
export async function readLease(leases: KV, key: string) {
  const entry = await leases.get(key);
  if (entry?.operation !== 'PUT') return undefined;
  const { holder, host, since = entry.revision } = Claim.parse(entry.json());
  return { holder, host, since, latest: entry.revision };
}

/** Names the holder, if it shows itself alive by renewing. That takes a second to tell, or until the lease runs out. */
export async function livingHolder(leases: KV, key: string): Promise<string | undefined> {
  const first = await readLease(leases, key);
  for (let now = first; now; now = await readLease(leases, key)) {
    if (now.latest !== first!.latest) return now.host ? `${now.holder} on ${now.host}` : now.holder;
    await sleep(WATCH_MS);
  }
  return undefined;
}

/** Resolves once the holder has stopped renewing, or has gone, which is well before the lease would run out. */
export async function untilSilent(leases: KV, key: string, signal: AbortSignal): Promise<void> {
  let last: Awaited<ReturnType<typeof readLease>>;
  // Counted in rounds, so that a stall of our own is not taken for the holder's silence.
  for (let quietMs = 0; quietMs < SILENCE_MS; quietMs += WATCH_MS) {
    await sleep(WATCH_MS, signal);
    const now = await readLease(leases, key);
    signal.throwIfAborted();
    if (!now || (last && now.since !== last.since)) return;
    if (last && now.latest !== last.latest) quietMs = 0;
    last = now;
  }
}

export type LeaseContext = Omit<ServiceContext<unknown>, 'settings'>;

export interface Lease {
  /** The revision at which it was taken. Fails while it has lapsed, because another may have taken over. */
  require(): number;
  /** Calls the listener again and again for as long as it has lapsed. */
  whileLapsed(listener: () => void): void;
}

/**
 * Waits until the lease is free, then holds it until shutdown. Losing it to another holder is fatal;
 * losing it to a restart of the broker is not, and it is taken again.
 */
export async function holdLease(context: LeaseContext, key: string): Promise<Lease> {
  const { bus, storage, instance, log, signal } = context;
  const { leases } = storage;
  let since = 0;
  let validUntil = -Infinity;
  const isHeld = () => performance.now() < validUntil;
  // A broker that comes back may have forgotten every lease.
  bus.on('disconnect', () => (validUntil = -Infinity));

  async function claim(): Promise<void> {
    const asked = performance.now();
    const current = await readLease(leases, key);
    if (current && current.holder !== instance) {
      throw new Failure('rig-busy', `The lease "${key}" is held by ${current.holder}.`);
    }
    // After a lapse it is taken anew, which tells the others that messages to and from its holder may be lost.
    const unbrokenSince = isHeld() ? current?.since : undefined;
    const value = JSON.stringify({ holder: instance, host: hostname(), since: unbrokenSince });
    const written = await (current ? leases.update(key, value, current.latest) : leases.create(key, value));
    since = unbrokenSince ?? written;
    validUntil = asked + LEASE_TTL_MS - RENEWAL_MS;
  }

  while (!isHeld()) {
    await claim().catch((error: unknown) => {
      if (isDenied(error))
        throw new Failure(
          'forbidden',
          `This user of the bus may not take the lease "${key}"; ${howToSignIn(key === PLANNER_LEASE ? key : 'operator')}.`,
        );
      context.waitFor(`${messageOf(error)} Waiting for it.`);
      return sleep(RENEWAL_MS, signal);
    });
  }

  context.addHealthCheck(() => (isHeld() ? undefined : `The lease "${key}" has lapsed.`));
  let onLapse: (() => void) | undefined;
  // Its own clock, because a renewal can hang for longer than the lease lasts.
  const watchdog = setInterval(() => isHeld() || onLapse?.(), RENEWAL_MS / 4);
  const holding = new AbortController();
  const renewals = repeatUntilAborted(RENEWAL_MS, holding.signal, () =>
    claim().catch((error: unknown) => {
      if (isFailure(error, 'rig-busy')) context.fail(error);
      else log.debug(`Cannot renew the lease "${key}": ${messageOf(error)}`);
    }),
  );
  context.onShutdown(async () => {
    clearInterval(watchdog);
    holding.abort();
    if (!bus.connected) return;
    await renewals;
    const current = await readLease(leases, key);
    if (current?.holder === instance) await leases.delete(key, { previousSeq: current.latest });
  });
  return {
    require() {
      if (isHeld()) return since;
      throw new Failure('interrupted', `The lease "${key}" has lapsed; try again once the lab is ready.`).withRemedy(
        'status',
      );
    },
    whileLapsed: (listener) => (onLapse = listener),
  };
}

/** Keeps two operators from dealing on one table at once. If its holder dies, the lease runs out by itself. */
export async function whileSettingTable<T>(leases: KV, rig: string, work: () => Promise<T>): Promise<T> {
  const key = `table.${rig}`;
  const revision = await leases.create(key, '{}').catch((error: unknown) => {
    if (!(error instanceof JetStreamApiError)) throw error;
    throw new Failure('rig-busy', `Another job is being started on rig ${rig}.`);
  });
  try {
    return await work();
  } finally {
    await leases.delete(key, { previousSeq: revision }).catch(() => undefined);
  }
}
