import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { advanceJob, type Job, JobEvent, type JournalEntry } from '../../contracts/jobs/job.ts';
import { subjectOf } from '../../contracts/messages/contract.ts';
import { SCHEMA_VERSION } from '../../contracts/messages/envelope.ts';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';
import { refuseLaterVersion } from '../../contracts/messages/versions.ts';
import { jobJournal } from '../../contracts/subjects/index.ts';
import type { Bus, Stamp } from '../bus/bus.ts';
import { decodeEnvelope } from '../bus/envelopes.ts';
import { JOBS_STREAM } from './storage.ts';

export interface JobAddress {
  rig: string;
  job: string;
}

/** Resolves once JetStream has stored the entry. It drops a repeat of the same id. */
export async function appendToJournal(
  bus: Bus,
  address: JobAddress,
  event: JobEvent,
  stamp?: Stamp,
): Promise<JournalEntry> {
  const { id, subject, payload } = bus.prepare(jobJournal, { ...address, type: event.type }, event, stamp);
  try {
    await jetstream(bus.nats).publish(subject, payload, { msgID: id });
  } catch (error) {
    throw new Failure('no-broker', `The journal cannot be written to NATS (${messageOf(error)}).`);
  }
  return { ...address, time: new Date().toISOString(), event };
}

interface Reading {
  /** Wait for new entries, instead of ending at the last stored one. */
  follow?: boolean;
  signal?: AbortSignal;
  /** Leave out the entries up to this place in the stream. */
  after?: number;
}

/** The entries of one job, or of every job that the address leaves open, oldest first. */
export async function* readJournal(
  bus: Bus,
  address: Partial<JobAddress> & { type?: JobEvent['type'] },
  { follow = false, signal, after }: Reading = {},
): AsyncGenerator<JournalEntry & { isLatest: boolean; sequence: number }> {
  const lastSequence = async () => (await lastInJournal(bus, address))?.sequence ?? 0;
  let last = await lastSequence();
  if (!follow && last <= (after ?? 0)) return;
  const consumer = await jetstream(bus.nats).consumers.get(JOBS_STREAM, {
    filter_subjects: subjectOf(jobJournal, address),
    inactive_threshold: 10_000,
    ...(after && { opt_start_seq: after + 1 }),
  });
  const messages = await consumer.consume({ idle_heartbeat: 1000 });
  const stop = () => messages.stop();
  signal?.addEventListener('abort', stop);
  try {
    signal?.throwIfAborted();
    for await (const message of messages) {
      const entry = entryIn(message);
      // The server counts an entry twice if it is stored as the reading begins, so what is pending may never reach 0.
      if (message.info.pending > 0 && message.seq > last) last = await lastSequence().catch(() => last);
      const isLatest = message.info.pending === 0 || message.seq >= last;
      if (!entry && address.job && !after && message.info.deliverySequence === 1) refuseLaterJob(message, address.job);
      if (entry) yield { ...entry, isLatest, sequence: message.seq };
      if (isLatest && !follow) return;
    }
    signal?.throwIfAborted();
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}

/** An operator can publish into the stream, and one stray message must not make a job unreadable. */
function entryIn(message: { subject: string; string(): string }): JournalEntry | undefined {
  try {
    const { rig, job, time, data } = decodeEnvelope(message);
    return rig && job && time ? { rig, job, time, event: JobEvent.parse(data) } : undefined;
  } catch {
    return undefined;
  }
}

/** A job that a later release began would otherwise seem not to exist. */
function refuseLaterJob(first: { json(): unknown }, job: string): void {
  try {
    refuseLaterVersion(first.json(), SCHEMA_VERSION, `The journal of job ${job}`);
  } catch (error) {
    if (error instanceof Failure) throw error;
  }
}

export async function loadJob(bus: Bus, address: Partial<JobAddress> & { job: string }): Promise<Job | undefined> {
  let job: Job | undefined;
  for await (const entry of readJournal(bus, address)) job = advanceJob(job, entry);
  return job;
}

/** The newest message that the address fits. */
export async function lastInJournal(bus: Bus, address: Partial<JobAddress> & { type?: JobEvent['type'] }) {
  const { streams } = await jetstreamManager(bus.nats, { checkAPI: false });
  const message = await streams.getMessage(JOBS_STREAM, { last_by_subj: subjectOf(jobJournal, address) });
  return message ? { sequence: message.seq, job: entryIn(message)?.job } : undefined;
}

export async function latestJob(bus: Bus, rig: string): Promise<Job | undefined> {
  const job = (await lastInJournal(bus, { rig, type: 'queued' }))?.job;
  return job ? loadJob(bus, { rig, job }) : undefined;
}

/** As `latestJob`, for those who ask again and again: it reads only what has been written since. */
export class LatestJobs {
  private readonly known = new Map<string, { job: Job | undefined; sequence: number }>();

  constructor(private readonly bus: Bus) {
    // A broker that comes back may have lost entries.
    bus.on('reconnect', () => this.known.clear());
  }

  async of(rig: string): Promise<Job | undefined> {
    const { bus } = this;
    const name = (await lastInJournal(bus, { rig, type: 'queued' }))?.job;
    if (!name) return undefined;
    const address = { rig, job: name };
    const known = this.known.get(rig);
    let { job, sequence } = known?.job?.job === name ? known : { job: undefined, sequence: 0 };
    if (job && (await lastInJournal(bus, address))?.sequence === sequence) return job;
    for await (const entry of readJournal(bus, address, { after: sequence })) {
      [job, sequence] = [advanceJob(job, entry), entry.sequence];
    }
    this.known.set(rig, { job, sequence });
    return job;
  }
}

export async function rigsWithJobs(bus: Bus): Promise<Set<string>> {
  const rigs = new Set<string>();
  for await (const { rig } of readJournal(bus, { type: 'queued' })) rigs.add(rig);
  return rigs;
}
