import type { KV } from '@nats-io/kv';
import { Presence } from '../../contracts/health.ts';
import type { Bus } from './bus.ts';
import { repeatUntilAborted } from './waiting.ts';

const HEARTBEAT_MS = 2000;
const CHECK_MS = 100;
const LISTING_MS = 2 * HEARTBEAT_MS;

/** Repeats the service's state while it runs, and at once when it changes. Returns a function that signs off. */
export function announcePresence(bus: Bus, presence: KV, describe: () => Presence): () => Promise<void> {
  const running = new AbortController();
  const { instance } = describe();
  let last = { text: '', at: 0 };
  const heartbeats = repeatUntilAborted(CHECK_MS, running.signal, async () => {
    const text = JSON.stringify(describe());
    if (!bus.connected || (text === last.text && performance.now() - last.at < HEARTBEAT_MS)) return;
    last = { text, at: performance.now() };
    // A missed heartbeat shows as an absent service, which is the truth as far as the bus can tell.
    await presence.put(instance, text).catch(() => undefined);
  });
  return async () => {
    running.abort();
    if (!bus.connected) return;
    await heartbeats;
    await presence.delete(instance);
  };
}

export async function listPresent(presence: KV): Promise<Presence[]> {
  const keys: string[] = [];
  const listing = await presence.keys();
  // The listing waits for a count of entries, and one that is replaced or expires meanwhile may never come.
  const patience = setTimeout(() => listing.stop(), LISTING_MS);
  for await (const key of listing) keys.push(key);
  clearTimeout(patience);
  const entries = await Promise.all([...new Set(keys)].sort().map((key) => presence.get(key)));
  return entries.flatMap((entry) => {
    try {
      return entry?.operation === 'PUT' ? Presence.parse(entry.json()) : [];
    } catch {
      return []; // A stray entry must not keep a stop from finding the rigs.
    }
  });
}
