import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { strFromU8, unzipSync } from 'fflate';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import WebSocket from 'ws';
import { run, startPrivateLab } from '../scripts/benchmarks/labs/private-lab.ts';
import { eventually } from './support/broker.ts';
import { tablehand } from './support/cli.ts';
import { blankPicture, picturesOf, PUZZLE } from './support/photos.ts';

let lab;
beforeAll(async () => {
  const remounted = ['--sim-camera-resolution=1280x720', '--sim-camera-tilt-deg=-20', '--sim-camera-height-mm=280'];
  lab = await startPrivateLab(['--sim-speed=30', '--sim-bed=moving', '--sim-camera-mount=bed', ...remounted]);
});
afterAll(() => lab.close());

const api = (path, init) => fetch(lab.consoleUrl + path, init);
const json = (body) => ({
  method: 'POST',
  body: JSON.stringify(body),
  headers: { 'content-type': 'application/json' },
});
const picture = async (path) => sharp(await (await api(path)).arrayBuffer()).metadata();
const events = (options) => new WebSocket(`${lab.consoleUrl.replace('http', 'ws')}/api/events`, options);

test('it is healthy, and describes itself', async () => {
  expect((await api('/healthz')).status).toBe(200);
  const { paths } = await (await api('/openapi.json')).json();
  expect(paths['/api/rigs/{rig}/jobs'].post.requestBody.content['application/json'].schema.required).toEqual(['game']);
  expect(paths).toHaveProperty(['/api/gomoku/review']);
  expect(paths['/api/solve'].post.requestBody.content).toHaveProperty(['image/*']);
  expect((await (await api('/asyncapi.json')).json()).asyncapi).toBe('3.0.0');
});

test("a rig's set-up has its shape, and not the addresses of its devices, which may hold a password", async () => {
  const { geometry } = await (await api('/api/rigs/sim/set-up')).json();
  expect(geometry).toHaveProperty('forGames.gomoku.stones');
  expect(JSON.stringify(geometry)).not.toContain('://');
});

test('a job under a remounted camera is followed on the WebSocket, and leaves frames and metrics', async () => {
  const socket = events();
  const received = [];
  socket.on('message', (text) => received.push(JSON.parse(text)));
  await once(socket, 'open');

  const response = await api('/api/rigs/sim/jobs', json({ game: 'unruly', seed: 8, preset: '6x6dn' }));
  expect(response.status).toBe(201);
  const { job } = await response.json();
  await eventually(() => expect(received.at(-1).subject).toMatch(new RegExp(`job.${job}.(ended|paused)`)));
  socket.close();

  const ended = await (await api(`/api/jobs/${job}`)).json();
  expect(ended).toMatchObject({ state: 'ended', outcome: 'solved' });
  expect((await api(`/api/jobs/${job}/game.sgf`)).status).toBe(404);
  expect(await picture(`/api/frames/${ended.frame.id}`)).toMatchObject({ width: 1280, height: 720 });
  expect(await picture('/api/rigs/sim/camera.jpg')).toMatchObject({ format: 'jpeg', width: 960 });
  expect(await (await api('/metrics')).text()).toContain('tablehand_jobs_total{rig="sim",outcome="solved"} 1');
});

test('that job is in the history, and its recording replays to the same', async () => {
  const [{ job, outcome, frame }] = (await (await api('/api/jobs?game=unruly')).json()).jobs;
  const { steps, phaseMs, startedAt, updatedAt } = await (await api(`/api/jobs/${job}/history`)).json();
  expect([outcome, steps.at(-1).frame]).toEqual(['solved', frame]);
  expect(phaseMs.look + phaseMs.think + phaseMs.act).toBe(Date.parse(updatedAt) - Date.parse(startedAt));
  expect(await picture(`/api/frames/${frame.id}/small.jpg`)).toMatchObject({ width: 240 });

  const zip = Buffer.from(await (await api(`/api/jobs/${job}/recording.zip`)).arrayBuffer());
  const { log } = JSON.parse(strFromU8(unzipSync(zip)['recording.json']));
  expect(log).toContainEqual(expect.objectContaining({ job, message: 'Playing unruly.' }));
  const checked = steps.filter(({ event }) => ['seen', 'decided'].includes(event.type));
  expect((await tablehand(['replay', '--json', '-'], {}, zip)).json).toMatchObject({ job, same: checked.length });

  const [{ name }] = (await (await api('/api/logs/files')).json()).files;
  expect(await (await api(`/api/logs/files/${name}`)).text()).toContain(job);
});

test('the client in the manual starts a job and follows it, and a frame that it hears of can be looked into', async () => {
  const [, client] = /```js\n(.*?)```/s.exec(readFileSync('docs/extend/programs.md', 'utf8'));
  expect(client.trimEnd().split('\n').length).toBeLessThanOrEqual(20);
  const env = { TABLEHAND_NATS_URL: lab.natsUrl };
  const { status, stdout } = await run(process.execPath, ['--input-type=module'], { env, input: client });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/ queued .* seen .* ended solved\n$/s)]);

  const { attempts } = await (await api(`/api/frames/${/seen (.*)/.exec(stdout)[1]}/stages?game=unruly`)).json();
  expect(attempts).toMatchObject([{ reader: 'puzzle', found: expect.stringContaining('unruly 6x6') }]);
  expect(await picture(`/api/frames/${attempts[0].stages[3].frame.id}`)).toMatchObject({ width: 900, height: 900 });
});

test('the live view shows the camera', async () => {
  const socket = new WebSocket(`${lab.consoleUrl.replace('http', 'ws')}/api/rigs/sim/live`);
  const [jpeg] = await once(socket, 'message');
  socket.close();
  expect(await sharp(jpeg).metadata()).toMatchObject({ format: 'jpeg', width: 1280 });
});

test.each(['application/json', 'application/x-www-form-urlencoded'])(
  'a stop posted as empty %s works',
  async (type) => {
    const post = async (action) =>
      (await api(`/api/rigs/sim/${action}`, { method: 'POST', body: '', headers: { 'content-type': type } })).json();
    expect([(await post('stop')).state, (await post('reset')).state]).toEqual(['stopped', 'idle']);
  },
);

test('an uploaded photo comes back solved and drawn on', async () => {
  const { photo } = await picturesOf();
  const { scene, decision, overlay } = await (await api('/api/solve', { method: 'POST', body: photo })).json();
  expect([scene.id, decision.solution.length]).toEqual([PUZZLE, 8]);
  expect((await picture(overlay)).format).toBe('jpeg');
});

test('an uploaded HEIC is solved, and comes back in a form that a browser shows', async () => {
  const body = readFileSync('tests/pictures/tiled-and-turned.heic');
  const { scene, frame } = await (await api('/api/solve', { method: 'POST', body })).json();
  expect(scene.id).toBe('6x6:cGjbHbaCa');
  expect(await picture(`/api/frames/${frame.id}`)).toMatchObject({ format: 'jpeg', width: 800, height: 600 });
  expect(await picture(`/api/frames/${frame.id}/small.jpg`)).toMatchObject({ width: 240, height: 180 });
});

test('a photo is read again with corrections, which the rules check', async () => {
  const { photo } = await picturesOf();
  const { id } = (await (await api('/api/solve', { method: 'POST', body: photo })).json()).frame;
  const correct = (corrections) =>
    api(`/api/frames/${id}/corrections`, json({ game: 'unruly', width: 8, height: 8, corrections }));
  const threeInARow = [0.5, 1.5, 2.5].map((x) => ({ at: [x, 0.5], value: 'B' }));
  const { error } = await (await correct(threeInARow)).json();
  expect(error).toMatchObject({ code: 'no-solution', doubt: { game: 'unruly', frame: { id } } });
  expect((await (await correct([])).json()).scene.id).toBe(PUZZLE);
});

test.each([
  ['/api/rigs/sim/corrections', async () => json({ corrections: [] }), 404, 'not-found'],
  ['/api/solve', async () => ({ method: 'POST', body: 'hello' }), 415, 'not-an-image'],
  ['/api/solve', async () => ({ method: 'POST' }), 415, 'not-an-image'],
  ['/api/solve', async () => ({ method: 'POST', body: await blankPicture() }), 422, 'no-grid'],
  ['/api/rigs/sim/jobs', async () => json({ game: 'chess' }), 400, 'invalid-message'],
  ['/api/rigs/sim/jobs', async () => ({ ...json({}), body: '{' }), 400, 'bad-input'],
  ['/api/rigs/other/jobs', async () => json({ game: 'unruly' }), 404, 'not-found'],
  ['/api/rigs/a.b/stop', async () => ({ method: 'POST' }), 400, 'invalid-message'],
  ['/api/rigs/sim/gomoku/actions', async () => json({ type: 'hint' }), 404, 'not-found'],
  ['/api/rigs/sim/gomoku/actions', async () => json({ type: 'correct', point: '8h' }), 400, 'invalid-message'],
  ['/api/rigs/other/gomoku/hand', async () => json({ type: 'refill' }), 404, 'not-found'],
  ['/api/rigs/sim/jobs', async () => json({ game: 'gomoku', id: 'e5 e5' }), 422, 'illegal-move'],
  ['/api/jobs/none/game.sgf', async () => ({}), 404, 'not-found'],
  ['/api/jobs/none', async () => ({}), 404, 'not-found'],
  ['/api/stages', async () => ({ method: 'POST', body: 'hello' }), 415, 'not-an-image'],
  ['/api/frames/none/stages', async () => ({}), 404, 'not-found'],
  ['/api/frames/none/stages?size=1', async () => ({}), 400, 'invalid-message'],
  ['/nowhere', async () => ({}), 404, 'not-found'],
  [
    '/api/rigs/sim/reset',
    async () => ({ method: 'POST', headers: { origin: 'http://example.com' } }),
    403,
    'forbidden',
  ],
])('a bad request to %s (%#) has a status, a code and a sentence', async (path, init, status, code) => {
  const response = await api(path, await init());
  expect([response.status, await response.json()]).toEqual([status, { error: { code, message: expect.any(String) } }]);
});

test('another site gets no events, under its own name or ours', async () => {
  const [error] = await once(events({ origin: 'http://example.com' }), 'error');
  expect(error.message).toContain('403');
  const [response] = await once(get(`${lab.consoleUrl}/api/status`, { headers: { host: 'example.com' } }), 'response');
  expect(response.resume().statusCode).toBe(403);
});
