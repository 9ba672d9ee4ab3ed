// Who may do what, on a lab that is open to a network. The only clients are this test's, on this machine.
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { connect } from '@nats-io/transport-node';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { readSecret, SECRETS } from '../lib/bus/secrets.ts';
import { signIn } from '../lib/bus/sign-in.ts';
import { REQUESTS } from '../lib/http/limits.ts';
import { LooseLab } from '../scripts/benchmarks/labs/loose-lab.ts';
import { freePorts } from '../scripts/benchmarks/labs/private-lab.ts';
import { LARGE_UPLOADS_AT_ONCE, MAX_UPLOAD_MB, MOST_STREAMS } from '../services/gateway/guards/limits.ts';
import { eventually, privateBroker } from './support/broker.ts';
import { tablehand } from './support/cli.ts';

const logged = [];
const connections = [];
let lab, port, secrets;

beforeAll(async () => {
  lab = await LooseLab.open();
  lab.onLog = (record) => logged.push(JSON.stringify(record));
  const [guestPort, ownPort] = await freePorts(2);
  port = ownPort;
  await Promise.all([
    lab.add('hardware-bridge', ['--profile=browser', '--rig=sim']),
    lab.add('gateway', [`--port=${port}`, `--guest-port=${guestPort}`, '--published-on=0.0.0.0']),
  ]);
  secrets = Object.fromEntries(SECRETS.map((name) => [name, readSecret(name, join(lab.dataDir, 'secrets'))]));
});
afterAll(async () => {
  await Promise.all(connections.map((nats) => nats.close()));
  await lab.close();
});

const state = async () => (await lab.operator.overview()).rigs[0].state;

describe('on the bus', () => {
  async function as(user) {
    connections.push(await connect({ servers: lab.natsUrl, ...(user && { user, pass: secrets[user] }) }));
    return connections.at(-1);
  }
  const isAllowed = async (user, subject) =>
    (await as(user)).request(subject, '', { timeout: 5000 }).then(
      () => true,
      (error) => !/Permissions Violation/.test(error.message),
    );

  test.each([
    ['tablehand.rpc.rig.sim.move', ['planner']],
    ['tablehand.rpc.planner.prune', ['planner', 'operator']],
    ['tablehand.rpc.accounts.add', ['planner', 'operator']],
    ['$JS.API.DIRECT.GET.KV_tablehand-webhook.any', ['planner', 'operator']],
    ['tablehand.rpc.planner.play', ['planner', 'operator', undefined]],
    ['tablehand.rpc.planner.jog', ['planner', 'operator', undefined]],
    ['tablehand.rpc.rig.sim.reset', ['planner', 'operator', undefined]],
    ['tablehand.event.sim.button', ['planner', 'operator', undefined]],
    ['$KV.tablehand-stops.other', ['planner', 'operator']],
    ['$JS.API.INFO', ['planner', 'operator', 'worker', undefined]],
    ['tablehand.rpc.rig.sim.stop', ['planner', 'operator', 'worker', 'monitor', undefined]],
  ])('%s is open to %j', async (subject, allowed) => {
    const users = ['planner', 'operator', 'worker', 'monitor', undefined];
    const verdicts = await Promise.all(users.map((user) => isAllowed(user, subject)));
    expect(users.filter((_, at) => verdicts[at])).toEqual(allowed);
  });

  test("a monitor sees events, but not the services' replies, and cannot take their requests", async () => {
    const monitor = await as('monitor');
    const [heard, refused] = [[], []];
    const callback = (error, message) => (error ? refused.push(error.message) : heard.push(message.subject));
    for (const subject of ['tablehand.>', 'tablehand.rpc.*.*', '_TABLEHAND.*.*'])
      monitor.subscribe(subject, { callback });
    monitor.subscribe('tablehand.rpc.rig.sim.stop', { queue: 'hardware-bridge', callback });
    await monitor.flush();
    await (await as('operator')).request('tablehand.rpc.gateway.join', '', { timeout: 5000 });
    await lab.operator.reset('sim');
    await eventually(() => expect(heard).toContain('tablehand.event.sim.status'));
    await monitor.flush();
    expect(heard.filter((subject) => /^_|rpc.gateway/.test(subject))).toEqual([]);
    expect(refused).toEqual([expect.stringContaining('_TABLEHAND'), expect.stringContaining('using queue')]);
  });

  test('a worker cannot hear itself, which would let it reply on any subject', async () => {
    const worker = await as('worker');
    await expect(worker.subscribe('tablehand.log.>')[Symbol.asyncIterator]().next()).rejects.toThrow('Permissions');
  });

  test('a monitor cannot have the reply to a stop sent on as a reset', async () => {
    const monitor = await as('monitor');
    const seen = [];
    monitor.subscribe('tablehand.rpc.rig.sim.reset', { callback: (_error, message) => seen.push(message) });
    monitor.publish('tablehand.rpc.rig.sim.stop', '', { reply: 'tablehand.rpc.rig.sim.reset' });
    await monitor.request('tablehand.rpc.rig.sim.stop', '', { timeout: 5000 });
    await monitor.flush();
    expect([seen, await state()]).toEqual([[], 'stopped']);
  });

  test("a monitor's command line stops every rig, and is told why it cannot reset one", async () => {
    await lab.operator.reset('sim');
    const env = { TABLEHAND_NATS_URL: lab.natsUrl.replace('//', `//monitor:${secrets.monitor}@`) };
    expect((await tablehand(['stop', '--json'], env)).json).toMatchObject({ rig: 'sim', state: 'stopped' });
    expect((await tablehand(['reset', '--json'], env)).json.error).toMatchObject({ code: 'forbidden' });
  });

  test('a planner signs in with a password that appears while it is connecting', async () => {
    const directory = join(lab.dataDir, 'late-secrets');
    vi.stubEnv('TABLEHAND_SECRETS_DIR', directory);
    onTestFinished(() => vi.unstubAllEnvs());
    const connecting = signIn(lab.natsUrl, 'planner');
    cpSync(join(lab.dataDir, 'secrets'), directory, { recursive: true });
    const [planner, move] = [await connecting, 'tablehand.rpc.rig.absent.move'];
    connections.push(planner);
    planner.subscribe(move, { callback: (_error, message) => message.respond('moved') });
    expect((await planner.request(move, '', { timeout: 5000 })).string()).toBe('moved');
  });

  test('a broker that lets no stranger in says which password it wants', async () => {
    const broker = await privateBroker({ anonymous: 'none' });
    await broker.start();
    const { json } = await tablehand(['status', '--json'], { TABLEHAND_NATS_URL: broker.url }).finally(broker.close);
    expect(json.error).toEqual({ code: 'forbidden', message: expect.stringContaining('tablehand secret operator') });
  });
});

describe('the console', () => {
  const bearer = () => ({ authorization: `Bearer ${secrets.console}` });
  const api = (path, init) => fetch(`http://127.0.0.1:${port}${path}`, { redirect: 'manual', ...init });
  const socket = (headers) => new WebSocket(`ws://127.0.0.1:${port}/api/events`, { headers });
  const answerTo = (opening) =>
    new Promise((resolve) => {
      opening.on('open', () => resolve(101)).on('error', () => undefined);
      opening.on('unexpected-response', (_request, response) => resolve(response.statusCode));
    });

  test('refuses every route without the token, but for its health, signing in, and the files that a client needs first', async () => {
    const { paths } = await (await api('/openapi.json', { headers: bearer() })).json();
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method, path]),
    );
    const open = [];
    for (const [method, path] of [...routes, ['get', '/index.html'], ['get', '/assets/../index.html']]) {
      const headers = { authorization: 'Bearer guess' };
      if ((await api(path.replace(/\{\w+\}/g, 'sim'), { method, headers })).status !== 401) open.push(path);
    }
    expect([routes.length > 30, open.sort()]).toEqual([
      true,
      ['/ca.pem', '/healthz', '/python.zip', '/sign-in', '/sign-out'],
    ]);
    expect(await answerTo(socket())).toBe(401);
  });

  test('wants the token on loopback too, of a request that came through a proxy', async () => {
    const address = await lab.addGateway();
    const statusWith = async (headers) => (await fetch(`${address}/api/status`, { headers })).status;
    const proxied = { 'x-forwarded-for': '192.0.2.1' };
    expect(await Promise.all([{}, proxied, { ...proxied, ...bearer() }].map(statusWith))).toEqual([200, 401, 200]);
  });

  test('trades the token for a cookie, which is of no use to another site', async () => {
    expect(await (await api('/')).text()).toContain('Sign in');
    expect((await api('/?token=guess')).headers.has('set-cookie')).toBe(false);
    const { stdout } = await tablehand(['secret', 'console', '--data-dir', lab.dataDir]);
    const given = (await api(`/?token=${stdout.trim()}`)).headers.get('set-cookie');
    expect(given).toMatch(/HttpOnly; SameSite=Lax/);
    const cookie = given.split(';')[0];
    const reset = (more) => api('/api/rigs/sim/reset', { method: 'POST', headers: { cookie, ...more } });
    for (const origin of ['http://example.com', 'http://127.0.0.1:1', 'null']) {
      expect([(await reset({ origin })).status, await answerTo(socket({ cookie, origin }))]).toEqual([403, 403]);
    }
    expect(await answerTo(socket({ cookie, host: 'example.com', origin: 'http://example.com' }))).toBe(403);
    expect(await state()).toBe('stopped');
    expect([(await reset()).status, await state()]).toEqual([200, 'idle']);
  });

  test('refuses an upload that is too large, or one too many, before it has arrived', async () => {
    const announce = (megabytes) => {
      const headers = { ...bearer(), 'content-type': 'image/jpeg', 'content-length': megabytes * 2 ** 20 };
      return request({ port, path: '/api/solve', method: 'POST', headers, agent: false }).on('error', () => undefined);
    };
    async function statusOf(upload) {
      upload.flushHeaders();
      const [{ statusCode }] = await once(upload, 'response');
      upload.destroy();
      return statusCode;
    }
    expect(await statusOf(announce(MAX_UPLOAD_MB + 1))).toBe(413);
    const slow = Array.from({ length: LARGE_UPLOADS_AT_ONCE + 1 }, () => announce(5));
    expect(await Promise.any(slow.map(statusOf))).toBe(429);
    for (const upload of slow) upload.destroy();
    await eventually(async () => expect(await statusOf(announce(MAX_UPLOAD_MB + 1))).toBe(413));
  });

  test('limits streams, and then requests, but never a stop', async () => {
    const sockets = Array.from({ length: MOST_STREAMS + 1 }, () => socket(bearer()));
    expect((await Promise.all(sockets.map(answerTo))).filter((status) => status !== 101)).toEqual([429]);
    for (const each of sockets) each.terminate();

    // Pipelined on one connection, which is quick enough for a slow machine.
    const flood = createConnection(port, '127.0.0.1');
    let replies = '';
    flood.on('data', (bytes) => (replies += bytes));
    const ask = (line) => `${line} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${secrets.console}\r\n\r\n`;
    flood.write(ask('GET /api/jobs/.').repeat(2 * REQUESTS.most + 1) + ask('POST /api/rigs/sim/stop'));
    await eventually(() => expect(replies).toContain('"state":"stopped"'));
    flood.destroy();
    expect(replies).toContain('"code":"too-many"');
  });
});

test("the secrets are their owner's alone, and in no log", () => {
  const filesIn = (folder) =>
    readdirSync(join(lab.dataDir, folder), { recursive: true })
      .map((name) => join(lab.dataDir, folder, name))
      .filter((path) => statSync(path).isFile());
  expect(new Set(filesIn('secrets').map((path) => statSync(path).mode & 0o777))).toEqual(new Set([0o600]));
  const written = [...logged, ...filesIn('jetstream').map((path) => readFileSync(path, 'latin1'))].join();
  expect(written).toContain('The rig is stopped');
  expect(Object.values(secrets).filter((secret) => written.includes(secret))).toEqual([]);
});
