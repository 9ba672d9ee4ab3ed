// What each user of a real broker can do to what is stored. The only clients are this test's.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { Kvm } from '@nats-io/kv';
import { Objm } from '@nats-io/obj';
import { connect, createInbox, headers } from '@nats-io/transport-node';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { contracts } from '../contracts/subjects/asyncapi.ts';
import * as subjects from '../contracts/subjects/index.ts';
import { readSecret, secretsDirectory } from '../lib/bus/secrets.ts';
import { signIn } from '../lib/bus/sign-in.ts';
import { keepFrame, loadFrame, storeFrame } from '../lib/storage/frames.ts';
import { appendToJournal, readJournal } from '../lib/storage/journal.ts';
import { saveMeasured } from '../lib/storage/measured.ts';
import { serveStorageDesk } from '../lib/storage/storage-desk.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { asPlanner, connectBus, eventually, plainSubscriber, privateBroker } from './support/broker.ts';
import { tablehand } from './support/cli.ts';

const address = { rig: 'sim', job: 'kept' };
const STREAMS = ['TABLEHAND_JOBS', 'KV_tablehand-calibrations', 'KV_tablehand-stops', 'OBJ_tablehand-job-frames'];
const STORED_ON = [
  'tablehand.event.sim.job.kept.ended',
  '$KV.tablehand-calibrations.sim',
  '$KV.tablehand-stops.sim',
  '$O.tablehand-job-frames.M.a2VwdA==',
];
let broker, planner, storage, frame;

beforeAll(async () => {
  broker = await privateBroker({ anonymous: undefined });
  await broker.start();
  planner = await asPlanner(broker.url, broker.dataDir);
  storage = await openStorage(planner.nats);
  serveStorageDesk('planner', planner, storage);
  await appendToJournal(planner, address, { type: 'queued', game: 'unruly' });
  await saveMeasured(storage, 'sim', JSON.parse(readFileSync('tests/formats/measured-1.json')));
  await storage.stops.put('sim', 'smoke');
  frame = await storeFrame(storage, Buffer.from('picture'));
  await keepFrame(storage, frame);
});
afterAll(async () => {
  await planner.close();
  await broker.close();
});

async function as(user) {
  const pass = user === 'nobody' ? undefined : readSecret(user, secretsDirectory(broker.dataDir));
  const nats = await connect({ servers: broker.url, ...(pass && { user, pass }) });
  onTestFinished(() => nats.close());
  return nats;
}

async function stored() {
  const { streams } = await jetstreamManager(planner.nats);
  const infos = await Promise.all(STREAMS.map((name) => streams.info(name)));
  const contents = infos.map(({ config, state }) => [config, state.messages, state.bytes, state.last_seq]);
  return { contents, names: await streams.names().next() };
}

const json = (value) => JSON.stringify(value);
function marked(name, value) {
  const marks = headers();
  marks.set(name, value);
  return { headers: marks };
}

/** Each is a subject, a body and options. */
const HARM = [
  ...STORED_ON.flatMap((subject) => [
    [subject, '{}'],
    [subject, '', marked('KV-Operation', 'DEL')],
    [subject, '', marked('Nats-Rollup', 'all')],
  ]),
  ...STREAMS.flatMap((name) => [
    [`$JS.API.STREAM.MSG.DELETE.${name}`, json({ seq: 1 })],
    [`$JS.API.STREAM.UPDATE.${name}`, json({ name, max_age: 1e8 })],
    [`$JS.API.STREAM.PURGE.${name}`, ''],
    [`$JS.API.STREAM.DELETE.${name}`, ''],
  ]),
  [
    '$JS.API.STREAM.CREATE.OWN',
    json({ name: 'OWN', subjects: ['own'], republish: { src: 'own', dest: STORED_ON[0] } }),
  ],
  ['$JS.API.STREAM.RESTORE.OWN', json({ config: { name: 'OWN' }, state: {} })],
];
const TARGETS = [
  ...new Set(HARM.map(([subject]) => subject)),
  'tablehand.rpc.rig.sim.move',
  'tablehand.rpc.planner.prune',
];

/** What the broker or a service answers, on whichever subject it is told to. */
const ANSWERED = [
  ['$JS.API.INFO', ''],
  ['$JS.API.STREAM.INFO.TABLEHAND_JOBS', ''],
  ['$JS.API.DIRECT.GET.OBJ_tablehand-job-frames', json({ seq: 1 })],
  ['$JS.API.DIRECT.GET.OBJ_tablehand-job-frames', json({ seq: 999 })],
  ['$JS.API.CONSUMER.CREATE.TABLEHAND_JOBS', '{}'],
  ['$O.tablehand-frames.C.own', 'picture'],
  ['$KV.tablehand-presence.own', '{}'],
  ['$KV.tablehand-leases.table.own', '{}'],
  ['tablehand.log.own.info', '{}'],
  ['tablehand.event.own.button', '{}'],
  ['tablehand.rpc.rig.absent.stop', ''],
];

const deliveriesTo = (target) =>
  STREAMS.flatMap((name) => [
    [`$JS.API.STREAM.SNAPSHOT.${name}`, json({ deliver_subject: target })],
    ...[{ deliver_subject: target }, { DELIVER_SUBJECT: target }].flatMap((delivery) =>
      [`$JS.API.CONSUMER.CREATE.${name}`, `$JS.API.CONSUMER.DURABLE.CREATE.${name}.own`].map((subject) => [
        subject,
        json({ stream_name: name, config: { ack_policy: 'none', headers_only: true, ...delivery } }),
      ]),
    ),
  ]);

describe.each(['monitor', 'worker', 'nobody'])('%s cannot delete, purge or forge what is stored', (user) => {
  test.each([
    ['by asking', HARM.map(([subject, body, options]) => [subject, body, { ...options, reply: createInbox() }])],
    ['by having answers sent there', TARGETS.flatMap((reply) => ANSWERED.map((asked) => [...asked, { reply }]))],
    [
      'by having messages delivered there',
      TARGETS.flatMap(deliveriesTo).map((asked) => [...asked, { reply: createInbox() }]),
    ],
  ])('%s', async (_how, attempts) => {
    const [before, nats, reached] = [await stored(), await as(user), []];
    for (const target of TARGETS) {
      const watch = planner.nats.subscribe(target, { callback: () => reached.push(target) });
      onTestFinished(() => watch.unsubscribe());
    }
    await planner.nats.flush();
    for (const attempt of attempts) nats.publish(...attempt);
    await nats.flush();
    // The broker works through its queues meanwhile.
    for (let looks = 0; looks < 20; looks++) expect(await stored()).toEqual(before);
    expect(reached).toEqual([]);
  });
});

test('nobody signs in as the local user without a password', async () => {
  await expect(connect({ servers: broker.url, user: 'local', pass: '' })).rejects.toThrow('Authorization');
});

test('a worker stores and fetches frames', async () => {
  const own = await openStorage(await as('worker'));
  expect(String(await loadFrame(own, frame.id))).toBe('picture');
  expect(String(await loadFrame(storage, (await storeFrame(own, Buffer.from('overlay'))).id))).toBe('overlay');
});

describe('a client with no password', () => {
  const OF_AN_OUTSIDE_GAME = ['vision.chess.read', 'solver.chess.choose'].map((words) => ({
    subject: `tablehand.rpc.${words}`,
    reply: {},
    cancellable: true,
  }));
  const cli = async (words, env) =>
    (await tablehand([...words, '--json'], { TABLEHAND_NATS_URL: broker.url, ...env })).json;

  test('reaches every call but motion, pruning and accounts, and a subscriber sees each once', async () => {
    const [nats, worker, watcher] = [await as('nobody'), await as('worker'), await plainSubscriber(broker.url)];
    onTestFinished(watcher.close);
    const calls = [...Object.values(contracts()), ...OF_AN_OUTSIDE_GAME]
      .filter(({ reply, subject }) => reply && subject !== subjects.storeStop.subject)
      .flatMap(({ subject, cancellable }) =>
        cancellable ? [subject, `${subject}.cancel`, `${subject}.waiting`] : subject,
      )
      .map((subject) => subject.replace('{rig}', 'sim'));
    for (const subject of calls) {
      const server = /\.(vision|solver)\./.test(subject) ? worker : planner.nats;
      const served = server.subscribe(subject, { callback: (_error, message) => message.respond('served') });
      onTestFinished(() => served.unsubscribe());
    }
    await Promise.all([worker.flush(), planner.nats.flush()]);
    const replies = await Promise.allSettled(calls.map((subject) => nats.request(subject, '', { timeout: 5000 })));
    const closed = calls.filter((_, at) => replies[at].status === 'rejected');
    expect(closed).toEqual(calls.filter((subject) => /\.(move|prune|accounts)\b/.test(subject)));
    await watcher.nats.flush();
    const open = calls.filter((subject) => subject.startsWith('tablehand.') && !closed.includes(subject));
    expect(watcher.messages.map(({ subject }) => subject).sort()).toEqual(open.sort());
  });

  test('learns at once that nobody serves a call', async () => {
    const bus = await connectBus(broker.url);
    onTestFinished(() => bus.close());
    await expect(bus.call(subjects.describeRig, { rig: 'absent' }, {})).rejects.toMatchObject({ code: 'unavailable' });
    for (const asker of [bus, planner])
      await expect(asker.nats.request('tablehand.rpc.solver.solve')).rejects.toThrow('no responders');
  });

  test('follows a journal, watches a bucket and gets an object', async () => {
    const bus = await connectBus(broker.url);
    onTestFinished(() => bus.close());
    const entries = readJournal(bus, address, { follow: true });
    expect((await entries.next()).value.event.type).toBe('queued');
    await appendToJournal(planner, address, { type: 'running' });
    expect((await entries.next()).value.event.type).toBe('running');
    await entries.return();

    const changes = await (await new Kvm(bus.nats).open('tablehand-presence')).watch({ key: 'watched' });
    await storage.presence.put('watched', 'here');
    expect((await changes[Symbol.asyncIterator]().next()).value.string()).toBe('here');
    const frames = await new Objm(bus.nats).open('tablehand-job-frames');
    expect(Buffer.from(await frames.getBlob(frame.id)).toString()).toBe('picture');
  });

  test('makes a backup, but must sign in to restore it, or to be a service', async () => {
    const file = join(broker.dataDir, 'backup.gz');
    expect(await cli(['backup', file])).toMatchObject({ jobs: 1, frames: 1, calibrations: 1, stops: 1 });
    const refusal = { code: 'forbidden', message: expect.stringContaining('tablehand secret operator') };
    expect((await cli(['restore', file])).error).toEqual(refusal);
    expect(await cli(['restore', file], { TABLEHAND_DATA_DIR: broker.dataDir })).toMatchObject({ calibrations: 1 });
    await expect(signIn(broker.url, 'hardware-bridge')).rejects.toMatchObject(refusal);
  });

  test('leaves a stop for a rig whose bridge is away', async () => {
    await storage.stops.delete('sim');
    expect((await cli(['stop', '--rig=sim'])).error.message).toContain('will find it stopped');
    await eventually(async () => expect((await storage.stops.get('sim')).operation).toBe('PUT'));
  });
});
