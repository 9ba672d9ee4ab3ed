// The gateway's live view, history and logs on a real broker, with a test in the place of the other services.
import { once } from 'node:events';
import { appendFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jetstream } from '@nats-io/jetstream';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { Failure } from '../contracts/messages/failure.ts';
import { liveView, logged } from '../contracts/subjects/index.ts';
import words from '../examples/noughts-and-crosses/show/words.ts';
import { GAME_FOLDERS } from '../games/index.ts';
import { loadGames } from '../lib/games/load.ts';
import { createLog } from '../lib/service/log.ts';
import { appendToJournal, LatestJobs } from '../lib/storage/journal.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { freePorts } from '../scripts/benchmarks/labs/private-lab.ts';
import { DailyFiles, keepLogFiles, listLogFiles } from '../services/gateway/logs/files.ts';
import { start } from '../services/gateway/service.ts';
import { GatewaySettings } from '../services/gateway/settings.ts';
import { connectBus, eventually, privateBroker } from './support/broker.ts';

let broker, bus, url;
const ending = new AbortController();
const cleanUps = [];
const complaints = [];
const log = createLog('gateway', 'warning', ({ message }) => complaints.push(message));
beforeAll(async () => {
  await loadGames([...GAME_FOLDERS, new URL('../examples/noughts-and-crosses/', import.meta.url).href]);
  broker = await privateBroker();
  await broker.start();
  bus = await connectBus(broker.url);
  const [port, guestPort] = await freePorts(2);
  const settings = GatewaySettings.parse({ port, guestPort, liveFps: 30 });
  await start({
    bus,
    storage: await openStorage(bus.nats),
    log,
    settings,
    signal: ending.signal,
    onShutdown: (one) => cleanUps.push(one),
  });
  url = `http://127.0.0.1:${port}`;
});
afterAll(async () => {
  ending.abort();
  for (const cleanUp of cleanUps) await cleanUp();
  await bus.close();
  await broker.close();
});

const api = async (path) => (await fetch(`${url}/api/${path}`)).json();
const metric = async (name) =>
  Number((await (await fetch(`${url}/metrics`)).text()).split(`\ntablehand_${name} `)[1]?.split('\n')[0]);

async function listen(path) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/${path}`);
  const messages = [];
  socket.on('message', (data, isBinary) => messages.push(isBinary ? data.readUInt32LE() : JSON.parse(data)));
  await once(socket, 'open');
  onTestFinished(() => socket.terminate());
  return { socket, messages };
}

describe('the live view', () => {
  /** Its pictures carry their numbers. */
  function camera(rig, bytes) {
    const state = { taken: 0, isBroken: false };
    bus.serve(liveView, { rig }, () => {
      if (state.isBroken) throw new Failure('camera-fault', 'It is unplugged.');
      const picture = Buffer.alloc(bytes);
      picture.writeUInt32LE(++state.taken);
      return { jpegBase64: picture.toString('base64') };
    });
    return state;
  }

  test('viewers share one run of pictures, and those that stall hold back nobody and skip to the present', async () => {
    const state = camera('busy', 500_000);
    const viewers = await Promise.all([1, 2, 3].map(() => listen('rigs/busy/live')));
    const [stalled, ...others] = viewers;
    stalled.socket.pause();
    const [mjpeg] = await once(get(`${url}/api/rigs/busy/camera.mjpg`), 'response');
    expect(mjpeg.headers['content-type']).toBe('multipart/x-mixed-replace; boundary=frame');

    await eventually(() => expect(others[0].messages.length).toBeGreaterThan(40));
    const shared = others[0].messages.filter((number) => others[1].messages.includes(number));
    expect(shared.length).toBeGreaterThan(20);
    expect(await metric('backlog_bytes')).toBeLessThan(600_000);

    const present = state.taken;
    stalled.socket.resume();
    await eventually(() => expect(stalled.messages.at(-1)).toBeGreaterThan(present));
    expect(stalled.messages.filter((number) => number < present - 1).length).toBeLessThan(8);

    mjpeg.destroy();
    for (const { socket } of viewers) socket.close();
    await eventually(async () => expect(await metric('live_viewers{rig="busy"}')).toBeNaN());
  });

  test('a camera that fails is told of, and comes back by itself', async () => {
    const state = Object.assign(camera('frail', 10), { isBroken: true });
    const { messages } = await listen('rigs/frail/live');
    await eventually(() =>
      expect(messages).toEqual([{ error: { code: 'camera-fault', message: 'It is unplugged.' } }]),
    );
    expect((await fetch(`${url}/api/rigs/frail/camera.mjpg`)).status).toBe(503);
    state.isBroken = false;
    await eventually(() => expect(messages).toContain(1));
  });

  test('a listener that stalls is dropped, and the others miss nothing', async () => {
    const [stalled, keen] = await Promise.all([1, 2].map(() => listen('events?subject=tablehand.test.*')));
    stalled.socket.pause();
    let sent = 0;
    while ((await metric('event_listeners_dropped_total')) === 0) {
      for (let burst = 0; burst < 10; burst++) {
        const heard = once(keen.socket, 'message');
        bus.nats.publish('tablehand.test.noise', JSON.stringify({ id: String(sent++), data: 'x'.repeat(200_000) }));
        await heard;
      }
    }
    expect(keen.messages.map(({ id }) => Number(id))).toEqual([...Array(sent).keys()]);
    await eventually(async () => expect(await metric('event_listeners')).toBe(1));
  });

  test.each(['>', '_INBOX.>', 'tablehand', 'tablehand.>.x'])('nobody listens to %s', async (subject) => {
    await expect(listen(`events?subject=${encodeURIComponent(subject)}`)).rejects.toThrow('400');
  });
});

describe('the history', () => {
  async function write(rig, job, ...events) {
    for (const event of events) await appendToJournal(bus, { rig, job }, event);
  }
  const queued = (game) => ({ type: 'queued', game });
  const names = async (query = '') => (await api(`jobs?${query}`)).jobs.map(({ job }) => job).join('');

  test('it is filtered and paged, and keeps up with the journal', async () => {
    expect(await api('jobs')).toMatchObject({ jobs: [], hasMore: false, totals: { jobs: 0 } });
    await write('one', 'a', queued('solo'), { type: 'ended', outcome: 'solved' });
    await write('two', 'b', queued('keen'), { type: 'paused', reason: { code: 'no-grid', message: 'None.' } });
    expect(await names()).toBe('ba');
    await jetstream(bus.nats).publish('tablehand.event.one.job.a.stray', 'no JSON');
    await write('one', 'c', queued('solo'), { type: 'running' });

    const queries = ['', 'rig=one', 'game=keen', 'result=finished', 'result=active', 'limit=1&before=c'];
    expect(await Promise.all(queries.map(names))).toEqual(['cba', 'ca', 'b', 'a', 'c', 'b']);
    expect(await api('jobs?limit=2')).toMatchObject({ hasMore: true, totals: { jobs: 3, finished: 1, unfinished: 1 } });
    await write('two', 'b', { type: 'running' }, { type: 'ended', outcome: 'solved' });
    expect(await names('result=finished')).toBe('ba');
    for (const path of ['jobs?before=z', 'jobs/z/history', 'jobs/z/recording.zip', 'logs?job=z', 'logs/files/z']) {
      expect((await api(path)).error.code).toBe('not-found');
    }
  });

  test("a rig's latest job is brought up to date by its new entries alone", async () => {
    const latest = new LatestJobs(bus);
    const acted = { type: 'acted', gestures: 1 };
    await write('three', 'd', queued('solo'), ...Array(40).fill(acted));
    expect((await latest.of('three')).gesturesMade).toBe(40);
    await write('three', 'd', acted);
    const { inMsgs } = bus.nats.stats();
    expect((await latest.of('three')).gesturesMade).toBe(41);
    expect(bus.nats.stats().inMsgs - inMsgs).toBeLessThan(20);
    await write('three', 'e', queued('keen'));
    expect(await latest.of('three')).toMatchObject({ job: 'e', gesturesMade: 0 });
  });

  test('a job of a game that the lab lacks is listed, and its history and recording are whole', async () => {
    const events = [
      { ...queued('chess'), clock: 5 },
      { type: 'chosen', piece: 'rook' },
      { type: 'ended', outcome: 'won' },
    ];
    await write('four', 'f', ...events);
    expect(await names('game=chess')).toBe('f');
    expect((await api('jobs/f/history')).steps.map(({ event }) => event)).toEqual(events);
    const zip = new Uint8Array(await (await fetch(`${url}/api/jobs/f/recording.zip`)).arrayBuffer());
    expect(JSON.parse(strFromU8(unzipSync(zip)['recording.json'])).entries.map(({ event }) => event)).toEqual(events);
  });

  test('a game from outside is listed and described, and its entries come with its words', async () => {
    const game = 'noughts-and-crosses';
    expect((await api('games')).games.at(-1)).toMatchObject({ name: game, family: game, settings: { type: 'object' } });
    for (const name of ['openapi', 'asyncapi']) {
      expect(await (await fetch(`${url}/${name}.json`)).text()).toContain('"grid-drawn"');
    }
    const { messages } = await listen('events?subject=tablehand.event.five.>');
    const chosen = { type: 'chosen', cell: 4 };
    await write('five', 'g', queued(game), chosen);
    const text = words.narrate(chosen);
    await eventually(() => expect(messages).toMatchObject([{ data: { type: 'queued' } }, { data: chosen, text }]));
    expect((await api('jobs/g/history')).steps[1]).toMatchObject({
      event: chosen,
      text: expect.stringContaining(text),
    });
  });

  test('so does the first live entry of a job whose beginning the gateway did not hear, in its place', async () => {
    await write('six', 'h', queued('noughts-and-crosses'));
    const { messages } = await listen('events?subject=tablehand.event.six.>');
    const chosen = { type: 'chosen', cell: 4 };
    await write('six', 'h', chosen);
    await write('six', 'i', queued('noughts-and-crosses'));
    await eventually(() =>
      expect(messages).toMatchObject([{ data: chosen, text: words.narrate(chosen) }, { job: 'i' }]),
    );
  });
});

describe('the log', () => {
  async function say(level, service, message, fields) {
    const { subject, payload } = bus.prepare(logged, { service, level }, { level, service, message, ...fields });
    await jetstream(bus.nats).publish(subject, payload);
  }
  const messagesOf = ({ lines }) => lines.map(({ message }) => message);

  async function scratch() {
    const folder = await mkdtemp(join(tmpdir(), 'tablehand-logs-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    return folder;
  }
  async function linesIn(folder) {
    const texts = await Promise.all(
      (await listLogFiles(folder)).map(({ name }) => readFile(join(folder, name), 'utf8')),
    );
    return [...texts.join('').matchAll(/"message":"(.*?)"/g)].map(([, message]) => message);
  }

  test('it is searched by level, service, text and job, a page at a time', async () => {
    await appendToJournal(bus, { rig: 'four', job: 'f' }, { type: 'queued', game: 'solo' });
    await say('error', 'vision', 'Blind');
    await say('info', 'planner', 'Mine', { job: 'f' });
    await say('info', 'planner', 'Theirs', { job: 'g' });
    await say('warning', 'hardware-bridge', 'Elsewhere', { rig: 'five' });
    for (let line = 0; line < 30; line++) await say('debug', 'solver', `Chatter ${line}`);

    expect(messagesOf(await api('logs?level=warning'))).toEqual(['Elsewhere', 'Blind']);
    expect(messagesOf(await api('logs?service=planner&text=THEIR'))).toEqual(['Theirs']);
    expect(messagesOf(await api('logs?job=f&level=info'))).toEqual(['Mine', 'Blind']);
    const first = await api('logs?level=info&limit=3');
    const second = await api(`logs?level=info&limit=3&before=${first.before}`);
    expect([first, second].map(messagesOf)).toEqual([['Elsewhere', 'Theirs', 'Mine'], ['Blind']]);
    expect(second.before).toBeUndefined();
  });

  test('the files get each line once, over a restart and a line that was cut short', async () => {
    const keeping = { folder: await scratch(), days: 2, bytes: 1e6 };
    async function copyUntil(message) {
      await say('info', 'planner', message);
      const running = new AbortController();
      const done = keepLogFiles(bus, log, keeping, running.signal);
      await eventually(async () => expect(await linesIn(keeping.folder)).toContain(message));
      running.abort();
      await done;
    }
    await copyUntil('First');
    await appendFile(join(keeping.folder, (await listLogFiles(keeping.folder)).at(-1).name), '{"time":"20');
    await copyUntil('Second');
    expect(await linesIn(keeping.folder)).toEqual(messagesOf(await api('logs')).reverse());
    expect(complaints).toEqual([]);
  });

  test('the files keep to their days and their size, and other files are left alone', async () => {
    const folder = await scratch();
    await writeFile(join(folder, 'notes.jsonl'), 'x'.repeat(50_000));
    const { files } = await DailyFiles.open({ folder, days: 2, bytes: 10_000 });
    const add = (daysAgo, message) =>
      files.append({ time: new Date(Date.now() - daysAgo * 86_400_000).toISOString(), message });
    for (const daysAgo of [3, 2, 1, 0]) await add(daysAgo, `${daysAgo} days ago`);
    expect(await linesIn(folder)).toEqual(['1 days ago', '0 days ago']);

    for (let line = 0; line < 300; line++) await add(0, `Line ${line}`);
    const total = (await listLogFiles(folder)).reduce((sum, { bytes }) => sum + bytes, 0);
    expect(total).toBeGreaterThan(7000);
    expect(total).toBeLessThanOrEqual(10_000);
    expect((await linesIn(folder)).at(-1)).toBe('Line 299');
    expect(await readFile(join(folder, 'notes.jsonl'))).toHaveLength(50_000);
  });
});
