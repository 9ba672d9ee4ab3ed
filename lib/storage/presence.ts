import type { KV } from '@nats-io/kv';
import { Presence } from '../../contracts/lab/health.ts';
import type { Bus } from '../bus/bus.ts';
import { repeatUntilAborted } from '../work/waiting.ts';
import { PRESENCE, type Storage } from './storage.ts';

const HEARTBEAT_MS = 2000;
const CHECK_MS = 100;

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

export async function listPresent({ presence, presenceKeys }: Storage): Promise<Presence[]> {
  const entries = await Promise.all((await presenceKeys()).sort().map((key) => presence.get(key)));
  return entries.flatMap((entry) => {
    try {
      return entry?.operation === 'PUT' ? Presence.parse(entry.json()) : [];
    } catch {
      return []; // A stray entry must not keep a stop from finding the rigs.
    }
  });
}

/** Tells of each heartbeat as it is written, and of each signing off, which has no presence. */
export function overhearPresence(bus: Bus, hear: (instance: string, presence?: Presence) => void): void {
  const prefix = `$KV.${PRESENCE}.`;
  bus.listen(`${prefix}*`, (message) => {
    try {
      hear(message.subject.slice(prefix.length), message.data.length > 0 ? Presence.parse(message.json()) : undefined);
    } catch {
      // A stray entry is no service.
    }
  });
}
