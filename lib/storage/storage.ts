import {
  type DirectStreamAPI,
  DiscardPolicy,
  type JetStreamManager,
  jetstreamManager,
  StorageType,
  type StreamUpdateConfig,
} from '@nats-io/jetstream';
import { type KV, Kvm } from '@nats-io/kv';
import { type ObjectStore, Objm, setSha256Backend } from '@nats-io/obj';
import { nanos, type NatsConnection } from '@nats-io/transport-node';
import { Failure } from '../../contracts/messages/failure.ts';
import { isDenied } from '../bus/sign-in.ts';

const MEGABYTE = 1024 * 1024;
const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

export const JOBS_STREAM = 'TABLEHAND_JOBS';
export const LOGS_STREAM = 'TABLEHAND_LOGS';
export const STOPS = 'tablehand-stops';
const PRESENCE_TTL_MS = 7000;
export const LEASE_TTL_MS = 8000;

const RECENT_FRAMES = 'tablehand-frames';
const JOB_FRAMES = 'tablehand-job-frames';
export const PRESENCE = 'tablehand-presence';
const LEASES = 'tablehand-leases';
const INVITATIONS = 'tablehand-invitations';
const ACCOUNTS = 'tablehand-accounts';
const TICKETS = 'tablehand-tickets';
const TOURNAMENTS = 'tablehand-tournaments';
const CALIBRATIONS = 'tablehand-calibrations';

export interface Storage {
  presence: KV;
  presenceKeys: () => Promise<string[]>;
  leases: KV;
  stops: KV;
  calibrations: KV;
  invitations: KV;
  accounts: KV;
  tickets: KV;
  tournaments: KV;
  tournamentKeys: () => Promise<string[]>;
  recentFrames: ObjectStore;
  jobFrames: ObjectStore;
  direct: DirectStreamAPI;
}

/** Creates whatever is missing, so whichever service starts first, of those that may, prepares the broker for the rest. */
export async function openStorage(nats: NatsConnection): Promise<Storage> {
  setSha256Backend('native');
  const manager = await jetstreamManager(nats);
  return openStores(nats, manager).catch((error: unknown) => {
    if (!isDenied(error)) throw error;
    throw new Failure('unavailable', "The lab's storage is not set up yet; the planner does that as it starts.");
  });
}

/** The broker syncs every write to a file, so the log and recent frames, which are many and can be spared, are in memory. */
async function openStores(nats: NatsConnection, { streams, direct }: JetStreamManager): Promise<Storage> {
  const existing = await streams.names().next();
  for (const stream of [
    { name: JOBS_STREAM, subjects: ['tablehand.event.*.job.>'] },
    { name: 'TABLEHAND_EVENTS', subjects: ['tablehand.event.*.*'], ...bounded(7 * DAY_MS, 128) },
    {
      name: LOGS_STREAM,
      subjects: ['tablehand.log.>'],
      storage: StorageType.Memory,
      // Counting from the time in microseconds, its lines come after those that earlier brokers left in the daily files.
      first_seq: Date.now() * 1000,
      ...bounded(7 * DAY_MS, 16),
    },
  ]) {
    // Another service may be adding it too.
    if (!existing.includes(stream.name))
      await streams
        .add(stream)
        .catch((error: unknown) => streams.info(stream.name).catch(() => Promise.reject(error as Error)));
  }

  async function openFrames(name: string, storage: StorageType, limits: Partial<StreamUpdateConfig>) {
    const open = () => new Objm(nats).create(name, { storage });
    // Making it fails if another service has just made it and set its limits. The second try finds it there.
    const store = await open().catch(open);
    const { config } = await streams.info(`OBJ_${name}`);
    if (config.max_bytes !== limits.max_bytes) await streams.update(config.name, limits);
    return store;
  }

  // A bucket's own listing can wait for minutes: it counts entries down, and the server miscounts those that change.
  async function keysOf(bucket: string) {
    const { state } = await streams.info(`KV_${bucket}`, { subjects_filter: '>' });
    return Object.keys(state.subjects ?? {}).map((subject) => subject.slice(`$KV.${bucket}.`.length));
  }

  const buckets = new Kvm(nats);
  return {
    presence: await buckets.create(PRESENCE, { ttl: PRESENCE_TTL_MS, storage: StorageType.Memory }),
    presenceKeys: () => keysOf(PRESENCE),
    leases: await buckets.create(LEASES, { ttl: LEASE_TTL_MS, storage: StorageType.Memory }),
    stops: await buckets.create(STOPS),
    calibrations: await buckets.create(CALIBRATIONS),
    invitations: await buckets.create(INVITATIONS, { ttl: 30 * DAY_MS }),
    accounts: await buckets.create(ACCOUNTS),
    tickets: await buckets.create(TICKETS, { ttl: 7 * DAY_MS }),
    tournaments: await buckets.create(TOURNAMENTS),
    tournamentKeys: () => keysOf(TOURNAMENTS),
    recentFrames: await openFrames(RECENT_FRAMES, StorageType.Memory, bounded(15 * MINUTE_MS, 256)),
    jobFrames: await openFrames(JOB_FRAMES, StorageType.File, {
      max_age: 0,
      max_bytes: -1,
      discard: DiscardPolicy.New,
    }),
    direct,
  };
}

/** The oldest messages make room for new ones. */
const bounded = (maxAgeMs: number, megabytes: number) => ({
  max_age: nanos(maxAgeMs),
  max_bytes: megabytes * MEGABYTE,
  discard: DiscardPolicy.Old,
});
