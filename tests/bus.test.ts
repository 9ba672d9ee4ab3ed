import { jetstreamManager } from '@nats-io/jetstream';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { Failure } from '../contracts/messages/failure.ts';
import { MOST_UNDER_WAY } from '../lib/bus/answering.ts';
import { loadFrame, storeFrame } from '../lib/storage/frames.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { sleep } from '../lib/work/waiting.ts';
import { connectBus, eventually, plainSubscriber, privateBroker } from './support/broker.ts';

const number = z.object({ n: z.int() });
const call = (name, more) => ({
  subject: `test.{rig}.${name}`,
  request: number,
  reply: number,
  deadlineMs: 5000,
  ...more,
});
const double = call('double');
const rig = { rig: 'a' };
const logged = [];
let broker, server, client;

beforeAll(async () => {
  broker = await privateBroker();
  await broker.start();
  [server, client] = [await connectBus(broker.url, 'server', logged), await connectBus(broker.url)];
  await serve(double, ({ n }) => ({ n: 2 * n }));
});
afterAll(async () => {
  await Promise.all([server.close(), client.close()]);
  await broker.close();
});

async function serve(contract, handler) {
  server.serve(contract, rig, handler);
  await server.nats.flush();
  return contract;
}
const raw = async (payload) => (await client.nats.request('test.a.double', payload)).json();

test('a hand-written request needs only its data, and the reply has a whole envelope', async () => {
  expect(await raw('{"data":{"n":4}}')).toMatchObject({ v: 1, from: 'server', rig: 'a', data: { n: 8 } });
});

test.each([
  ['{"data":{"n":"four"}}', 'n: Invalid input'],
  ['{"v":2,"data":{"n":4}}', 'v: Invalid input'],
  ['{"job":"a.b","data":{"n":4}}', 'job: use 1 to 64'],
  ['four', 'is not JSON'],
  ['null', 'expected object'],
])('%s is answered and logged with its fault, and the service carries on', async (payload, fault) => {
  expect((await raw(payload)).error).toEqual({ code: 'invalid-message', message: expect.stringContaining(fault) });
  expect(logged.at(-1)).toMatchObject({ level: 'warning', message: expect.stringContaining(fault) });
  expect(await client.call(double, rig, { n: 1 })).toEqual({ n: 2 });
});

test('a bad request never leaves, and a bad reply is caught at both ends', async () => {
  await expect(client.call(call('nobody'), rig, { n: 0.5 })).rejects.toMatchObject({ code: 'invalid-message' });
  const halve = await serve(call('halve'), ({ n }) => ({ n: n / 2 }));
  await expect(client.call(halve, rig, { n: 1 })).rejects.toMatchObject({ code: 'internal' });
  const stricter = { ...double, reply: z.object({ n: z.int().max(1) }) };
  await expect(client.call(stricter, rig, { n: 1 })).rejects.toThrow(/reply from test.a.double is invalid: n:/);
});

test("a handler's failure keeps its code", async () => {
  const refuse = await serve(call('refuse'), () => Promise.reject(new Failure('no-grid', 'None.')));
  await expect(client.call(refuse, rig, { n: 1 })).rejects.toMatchObject({ code: 'no-grid', message: 'None.' });
});

test('an absent service is unavailable, or runs into the deadline while a wildcard is watched', async () => {
  await expect(client.call(call('nobody'), rig, { n: 1 })).rejects.toMatchObject({ code: 'unavailable' });
  const watcher = await plainSubscriber(broker.url, 'test.>');
  await expect(client.call(call('nobody'), rig, { n: 1 }, { deadlineMs: 100 })).rejects.toMatchObject({
    code: 'timeout',
  });
  await watcher.close();
});

test('a caller that gives up cancels the work', async () => {
  let work;
  const slow = await serve(
    call('slow', { cancellable: true }),
    (_request, { signal }) => new Promise(() => (work = signal)),
  );
  await expect(client.call(slow, rig, { n: 1 }, { deadlineMs: 100 })).rejects.toMatchObject({ code: 'timeout' });
  await eventually(() => expect(work.reason).toMatchObject({ code: 'cancelled' }));
});

test('a job asks again when its worker has died, but does not start a slow one twice', async () => {
  const job = { ...rig, job: 'one' };
  const look = call('look', { repeatable: true, deadlineMs: 2000 });
  const doomed = await connectBus(broker.url, 'server');
  doomed.serve(look, rig, () => doomed.nats.close().then(() => new Promise(() => undefined)));
  await doomed.nats.flush();
  const answer = client.call(look, job, { n: 1 });
  await doomed.nats.closed();
  let begun = 0;
  await serve(look, () => sleep(500).then(() => ({ n: ++begun })));
  expect(await answer).toEqual({ n: 1 });
  await sleep(500);
  expect(begun).toBe(1);
});

test('requests beyond those that may wait are refused at once', async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const queue = await serve(call('queue'), (request) => released.then(() => request));
  const waiting = Array.from({ length: MOST_UNDER_WAY }, (_, n) => client.call(queue, rig, { n }));
  await expect(client.call(queue, rig, { n: 0 })).rejects.toMatchObject({ code: 'too-many' });
  release();
  expect(await Promise.all(waiting)).toHaveLength(MOST_UNDER_WAY);
});

test('a bad event is logged and skipped', async () => {
  const topic = { subject: 'test.{rig}.news', message: number };
  const heard = [];
  server.subscribe(topic, {}, ({ n }) => heard.push(n));
  await server.nats.flush();
  client.nats.publish('test.a.news', '{"data":{"m":1}}');
  client.publish(topic, rig, { n: 2 });
  await eventually(() => expect(heard).toEqual([2]));
  expect(logged.at(-1).message).toMatch(/test.a.news is invalid: n:/);
});

test('a frame larger than a message travels by reference', async () => {
  const storage = await openStorage(client.nats);
  const pictures = [Buffer.alloc(3_000_000, 'picture'), Buffer.alloc(700_000, 'another')];
  const frames = await Promise.all(pictures.map((bytes) => storeFrame(storage, bytes)));
  for (const [index, { id }] of frames.entries()) {
    expect((await loadFrame(storage, id)).equals(pictures[index])).toBe(true);
  }
  await expect(loadFrame(storage, 'gone')).rejects.toMatchObject({ code: 'not-found' });
});

test('loading a frame leaves nothing on the broker, and one that has lost its beginning is not found', async () => {
  const storage = await openStorage(client.nats);
  const { streams } = await jetstreamManager(client.nats);
  const { id } = await storeFrame(storage, Buffer.alloc(700_000, 'picture'));
  await loadFrame(storage, id);
  expect((await streams.info('OBJ_tablehand-frames')).state.consumer_count).toBe(0);

  await streams.purge('OBJ_tablehand-frames', { keep: 3 });
  expect(await storage.recentFrames.info(id)).not.toBeNull();
  await expect(loadFrame(storage, id)).rejects.toMatchObject({ code: 'not-found' });
});

test('calls fail at once while the broker is away, and work again when it is back', async () => {
  await broker.kill();
  await eventually(() => expect(client.connected).toBe(false));
  await expect(client.call(double, rig, { n: 1 })).rejects.toMatchObject({ code: 'no-broker' });
  await broker.start();
  await eventually(async () => expect(await client.call(double, rig, { n: 3 })).toEqual({ n: 6 }));
});
