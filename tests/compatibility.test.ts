// What a release has stored stays usable. What it documented is checked in docs.test.ts.
import { readFileSync } from 'node:fs';
import { jetstream } from '@nats-io/jetstream';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Invitations } from '../games/gomoku/serve/friends/invitations.ts';
import { loadJob, readJournal } from '../lib/storage/journal.ts';
import { loadMeasured } from '../lib/storage/measured.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { connectBus, privateBroker } from './support/broker.ts';

describe('stored data', () => {
  const sample = (name) => readFileSync(`tests/formats/${name}`, 'utf8');
  const messages = sample('journals-1.jsonl').trimEnd().split('\n').map(JSON.parse);
  const later = { code: expect.any(String), message: expect.stringMatching(/version 2.*upgrade Tablehand/) };
  let broker, bus, storage;
  const store = (subject, envelope) => jetstream(bus.nats).publish(subject, JSON.stringify(envelope));

  beforeAll(async () => {
    broker = await privateBroker();
    await broker.start();
    bus = await connectBus(broker.url);
    storage = await openStorage(bus.nats);
  });
  afterAll(async () => {
    await bus.close();
    await broker.close();
  });

  test('journals of version 1 open whole, and add up to their jobs', async () => {
    for (const { subject, envelope } of messages) await store(subject, envelope);
    const entries = [];
    for await (const entry of readJournal(bus, {})) entries.push(entry);
    expect(entries).toMatchObject(messages.map(({ envelope: { job, time, data } }) => ({ job, time, event: data })));
    const jobs = await Promise.all([...new Set(entries.map(({ job }) => job))].map((job) => loadJob(bus, { job })));
    expect(jobs).toMatchObject([
      { game: 'unruly', outcome: 'solved' },
      { game: 'gomoku', outcome: 'won', match: { resigned: true } },
      { game: 'sticks', clearing: { pile: { sticks: { length: 3 } } } },
    ]);
  });

  test('an invitation of version 1 opens whole, and its link still admits', async () => {
    const stored = JSON.parse(sample('invitation-1.json'));
    await storage.invitations.put('old', JSON.stringify(stored));
    const invitations = new Invitations(storage.invitations);
    expect(await invitations.find('old')).toEqual(stored);
    expect(await invitations.admit(`old.${stored.secrets.spectator}`)).toMatchObject({ role: 'spectator' });
  });

  test('a journal, a calibration or an invitation of a later version is refused as such', async () => {
    await store('tablehand.event.sim.job.new.queued', { ...messages[0].envelope, job: 'new', v: 2 });
    await expect(loadJob(bus, { job: 'new' })).rejects.toMatchObject(later);
    for (const bucket of [storage.calibrations, storage.invitations]) await bucket.put('new', '{"version":2}');
    await expect(loadMeasured(storage, 'new')).rejects.toMatchObject(later);
    await expect(new Invitations(storage.invitations).find('new')).rejects.toMatchObject(later);
  });
});
