import {
  type DirectStreamAPI,
  DiscardPolicy,
  jetstreamManager,
  StorageType,
  type StreamUpdateConfig,
} from '@nats-io/jetstream';
import { type KV, Kvm } from '@nats-io/kv';
import { type ObjectStore, Objm, setSha256Backend } from '@nats-io/obj';
import { nanos, type NatsConnection } from '@nats-io/transport-node';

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
const PRESENCE = 'tablehand-presence';
const LEASES = 'tablehand-leases';
const INVITATIONS = 'tablehand-invitations';
const CALIBRATIONS = 'tablehand-calibrations';

export interface Storage {
  presence: KV;
  presenceKeys: () => Promise<string[]>;
  leases: KV;
  stops: KV;
  calibrations: KV;
  invitations: KV;
  recentFrames: ObjectStore;
  jobFrames: ObjectStore;
  direct: DirectStreamAPI;
}

/** Creates whatever is missing, so whichever service starts first prepares the broker for the rest. */
export async function openStorage(nats: NatsConnection): Promise<Storage> {
  setSha256Backend('native');
  const { streams, direct } = await jetstreamManager(nats);
  const existing = await streams.names().next();
  for (const stream of [
    { name: JOBS_STREAM, subjects: ['tablehand.event.*.job.>'] },
    { name: 'TABLEHAND_EVENTS', subjects: ['tablehand.event.*.*'], ...bounded(7 * DAY_MS, 128) },
    { name: LOGS_STREAM, subjects: ['tablehand.log.>'], ...bounded(7 * DAY_MS, 128) },
  ]) {
    if (!existing.includes(stream.name)) await streams.add(stream);
  }

  async function openFrames(name: string, limits: Partial<StreamUpdateConfig>) {
    const store = await new Objm(nats).create(name);
    const { config } = await streams.info(`OBJ_${name}`);
    if (config.max_bytes !== limits.max_bytes) await streams.update(config.name, limits);
    return store;
  }

  const buckets = new Kvm(nats);
  return {
    presence: await buckets.create(PRESENCE, { ttl: PRESENCE_TTL_MS, storage: StorageType.Memory }),
    // The bucket's own listing can wait for minutes: it counts entries down, and the server miscounts those that change.
    async presenceKeys() {
      const { state } = await streams.info(`KV_${PRESENCE}`, { subjects_filter: '>' });
      return Object.keys(state.subjects ?? {}).map((subject) => subject.slice(`$KV.${PRESENCE}.`.length));
    },
    leases: await buckets.create(LEASES, { ttl: LEASE_TTL_MS, storage: StorageType.Memory }),
    stops: await buckets.create(STOPS),
    calibrations: await buckets.create(CALIBRATIONS),
    invitations: await buckets.create(INVITATIONS, { ttl: 30 * DAY_MS }),
    recentFrames: await openFrames(RECENT_FRAMES, bounded(15 * MINUTE_MS, 256)),
    jobFrames: await openFrames(JOB_FRAMES, { max_age: 0, max_bytes: -1, discard: DiscardPolicy.New }),
    direct,
  };
}

/** An age of 0 keeps messages until the space is needed. */
const bounded = (maxAgeMs: number, megabytes: number) => ({
  max_age: nanos(maxAgeMs),
  max_bytes: megabytes * MEGABYTE,
  discard: DiscardPolicy.Old,
});
