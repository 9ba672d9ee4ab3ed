// Every route and subject, as each kind of caller, on a real broker and gateway. The other services are stood in for by
// one listener that says yes to everything, so that whatever is refused is refused at the door.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, headers } from '@nats-io/transport-node';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import WebSocket from 'ws';
import { ownRigOf } from '../../contracts/lab/own-rigs.ts';
import { subjectOf } from '../../contracts/messages/contract.ts';
import { ACCESS } from '../../contracts/people/access.ts';
import { contracts } from '../../contracts/subjects/asyncapi.ts';
import { addAccounts, changeAccount, listActivity } from '../../contracts/subjects/index.ts';
import { brokerUsersFile, readSecret } from '../../lib/bus/secrets.ts';
import { appendToJournal, readJournal } from '../../lib/storage/journal.ts';
import { LooseLab } from '../../scripts/benchmarks/labs/loose-lab.ts';
import { freePorts } from '../../scripts/benchmarks/labs/private-lab.ts';
import { BUS_LIMITS } from '../../services/gateway/guards/bus-door.ts';
import { asPlanner, connectBus, eventually } from '../support/broker.ts';

/** Ada owns the job and the rig that are named; Bob is another student. */
const ADMITTED = {
  public: 'nobody withdrawn prometheus vera bob ada tess',
  metrics: 'prometheus vera bob ada tess',
  viewer: 'vera bob ada tess',
  student: 'bob ada tess',
  'job-owner': 'ada tess',
  'rig-owner': 'ada tess',
  teacher: 'tess',
  lab: '',
};
const CALLERS = ADMITTED.public.split(' ');
const JOB = { rig: ownRigOf('ada'), job: 'adas-job' };

let lab, port, planner, routes;
const [tokens, heard, connections] = [{}, [], []];

async function enrol(list) {
  const { accounts } = await lab.operator.bus.call(addAccounts, {}, { list });
  for (const { name, token } of accounts) tokens[name] = token;
}
const change = (account, how) => lab.operator.bus.call(changeAccount, {}, { account, ...how });

beforeAll(async () => {
  lab = await LooseLab.open();
  const [guestPort, ownPort] = await freePorts(2);
  port = ownPort;
  await lab.add('gateway', [`--port=${port}`, `--guest-port=${guestPort}`, '--published-on=0.0.0.0']);
  await enrol('Ada\nBob\nTess, teacher\nVera, viewer\nWithdrawn, teacher');
  await change('withdrawn', { token: 'withdraw' });
  tokens.prometheus = readSecret('metrics', join(lab.dataDir, 'secrets'));

  planner = await asPlanner(lab.natsUrl, lab.dataDir);
  for (const rig of [JOB.rig, 'shared']) {
    const address = { rig, job: rig === JOB.rig ? JOB.job : 'adas-other-job' };
    await appendToJournal(planner, address, { type: 'queued', game: 'gomoku', owner: 'ada' });
  }
  for (const subject of ['tablehand.rpc.>', 'tablehand-live.>']) {
    planner.listen(subject, (message) => {
      heard.push({ subject: message.subject, ...JSON.parse(message.string() || '{}') });
      if (!/^tablehand\.rpc\.accounts|\.solver\.solve$/.test(message.subject)) message.respond('{"data":{}}');
    });
  }
  await planner.nats.flush();
  const { paths } = await (await api('tess', '/openapi.json')).json();
  routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { 'x-access': access }]) => ({ method: method.toUpperCase(), path, access })),
  );
});
afterAll(async () => {
  await Promise.all([planner, ...connections].map((each) => each.close()));
  await lab.close();
});

const bearer = (who) => (tokens[who] ? { authorization: `Bearer ${tokens[who]}` } : {});
const api = (who, path, init) =>
  fetch(`http://127.0.0.1:${port}${path}`, { redirect: 'manual', headers: bearer(who), ...init });
const socketOf = (who, path) => new WebSocket(`ws://127.0.0.1:${port}${path}`, { headers: bearer(who) });
const opening = (socket) =>
  new Promise((resolve) => {
    socket.on('open', () => resolve(101)).on('error', () => undefined);
    socket.on('unexpected-response', (_request, response) => resolve(response.statusCode));
  });

async function signIn(who, options) {
  const nats = await connect({ servers: lab.natsUrl, user: who, pass: tokens[who] ?? 'none', ...options });
  connections.push(nats);
  return nats;
}
const ask = async (nats, subject, envelope, options) =>
  (await nats.request(subject, JSON.stringify(envelope), { timeout: 60_000, ...options })).json();

async function whoGetsIn(isLetIn) {
  const verdicts = await Promise.all(CALLERS.map(isLetIn));
  return CALLERS.filter((_, at) => verdicts[at]).join(' ');
}

test('every route and subject states its access', () => {
  const stated = [...routes, ...Object.values(contracts())];
  expect(Object.keys(ADMITTED)).toEqual(Object.keys(ACCESS));
  expect([routes.length > 50, stated.filter(({ access }) => !(access in ACCESS))]).toEqual([true, []]);
});

test('what can move a real machine, or change the lab, is stated as narrowly as it must be', () => {
  const accessOf = (wanted) =>
    [...routes, ...Object.values(contracts())].find(({ path, subject }) => (path ?? subject).endsWith(wanted)).access;
  const expected = {
    lab: ['.move'],
    teacher: ['.prune', '/prune', '/api/accounts', 'accounts.add', 'machines.swap', '/api/logs', '.offer', '/camera'],
    'rig-owner': ['.jog', '/jog', '.home', '/home', '.reset', '/reset', '.teach', '.calibrate', '.place', '.deal'],
    'job-owner': [
      'planner.pause',
      '{rig}/pause',
      '.resume',
      '/resume',
      '.correct',
      '.act',
      '/actions',
      '.invite',
      '/invitation',
    ],
    viewer: ['{rig}.stop', 'rigs.stop', '/stop'],
  };
  for (const [access, endings] of Object.entries(expected))
    expect(endings.map((ending) => [ending, accessOf(ending)])).toEqual(endings.map((ending) => [ending, access]));
  const forViewers = routes.filter(({ method, access }) => method !== 'GET' && access === 'viewer');
  expect(forViewers.map(({ path }) => path)).toEqual(['/api/rigs/{rig}/stop']);
});

test('each route lets in those whom it states, and no others', async () => {
  // The page of a phone has a code of its own.
  const tried = routes.filter(({ path }) => path !== '/api/phone');
  const found = [];
  for (const { method, path } of tried) {
    const address = path.replace(/\{(\w+)\}/g, (_, word) => JOB[word] ?? 'none');
    const admitted = await whoGetsIn(async (who) => {
      const response = await api(who, address, { method });
      await response.body?.cancel();
      return ![401, 403].includes(response.status);
    });
    found.push(`${method} ${path}: ${admitted}`);
  }
  expect(found).toEqual(tried.map(({ method, path, access }) => `${method} ${path}: ${ADMITTED[access]}`));
});

test.each([
  ['/api/events', 'viewer'],
  ['/api/events?subject=tablehand.event.*.job.>', 'viewer'],
  ['/api/rigs/shared/live', 'viewer'],
  ['/api/events?subject=tablehand.log.>', 'teacher'],
  ['/api/events?subject=tablehand.event.>&subject=tablehand.rpc.>', 'teacher'],
  ['/api/events?subject=tablehand.*.>', 'teacher'],
])('the WebSocket %s is for a %s', async (path, access) => {
  const admitted = await whoGetsIn(async (who) => {
    const socket = socketOf(who, path);
    return (await opening(socket).finally(() => socket.terminate())) === 101;
  });
  expect(admitted).toBe(ADMITTED[access]);
});

describe('on the bus', () => {
  const on = {};
  const words = new Proxy(JOB, { get: (named, word) => named[word] ?? 'none' });
  const ofAccounts = (access) => ADMITTED[access].replace(/(nobody|withdrawn|prometheus) /g, '');
  beforeAll(async () => {
    for (const who of CALLERS) on[who] = await signIn(who).catch(() => undefined);
  });

  test('each call is passed on for those whom it states, and no others', async () => {
    const calls = Object.values(contracts()).filter((contract) => contract.request);
    const found = [];
    for (const contract of calls) {
      const admitted = await whoGetsIn(async (who) => {
        const reply = on[who] && (await ask(on[who], subjectOf(contract, words), { data: JOB }));
        return reply && reply.error?.code !== 'forbidden';
      });
      found.push(`${contract.subject}: ${admitted}`);
    }
    expect(found).toEqual(calls.map(({ subject, access }) => `${subject}: ${ofAccounts(access)}`));
  });

  test('each topic is heard by those whom it states, and nobody may publish on it', async () => {
    const topics = Object.values(contracts()).filter((contract) => contract.message);
    const present = CALLERS.filter((who) => on[who]);
    const seen = [];
    const subscriptions = present.map((who) =>
      on[who].subscribe('>', { callback: (_error, { subject }) => seen.push(`${who} ${subject}`) }),
    );
    await Promise.all(present.map((who) => on[who].flush()));
    for (const topic of topics) {
      const subject = subjectOf(topic, { ...JOB, job: 'heard' }).replaceAll('*', 'none');
      planner.nats.publish(subject, '{}');
      await expect(on.tess.request(subject, '{}', { timeout: 60_000 })).rejects.toThrow('Permissions Violation');
      await planner.nats.flush();
      await Promise.all(present.map((who) => on[who].flush()));
      const hearers = present.filter((who) => seen.includes(`${who} ${subject}`));
      expect(`${topic.subject}: ${hearers.join(' ')}`).toBe(`${topic.subject}: ${ofAccounts(topic.access)}`);
    }
    for (const subscription of subscriptions) subscription.unsubscribe();
  });

  test('a request goes on in the name of its account, whatever it claims', async () => {
    const claim = { caller: { name: 'tess', role: 'teacher' }, from: 'planner', job: JOB.job };
    const refused = await ask(on.bob, 'tablehand.rpc.planner.pause', { ...claim, data: { rig: 'shared' } });
    expect(refused.error.message).toMatch(/^Job adas-other-job belongs to ada/);
    const play = { rig: 'free', game: 'gomoku' };
    expect((await ask(on.bob, 'tablehand.rpc.planner.play', { data: { ...play, owner: 'ada' } })).error.code).toBe(
      'invalid-message',
    );
    expect((await ask(on.bob, 'tablehand.rpc.planner.play', { ...claim, id: 'mine', data: play })).id).toBe('mine');
    expect(heard.at(-1)).toEqual(expect.objectContaining({ caller: { name: 'bob', role: 'student' }, from: 'bob' }));
    expect(heard.at(-1).job).toBeUndefined();
    await expect(on.bob.request('$DOOR.tess.tablehand.rpc.planner.prune')).rejects.toThrow('Permissions Violation');
  });

  test('a rig that the lab shares is steered by the owner of its job, and set up by a teacher alone', async () => {
    const codeOf = async (who, action) =>
      (await ask(on[who], `tablehand.rpc.planner.${action}`, { data: { rig: 'shared' } })).error?.code;
    expect([await codeOf('ada', 'pause'), await codeOf('ada', 'home')]).toEqual([undefined, 'forbidden']);
    expect((await api('bob', '/api/rigs/shared/pause', { method: 'POST' })).status).toBe(403);
  });

  test("nobody hears, answers or withdraws another's request", async () => {
    const overheard = [];
    const callback = (_error, { subject }) => subject.startsWith('tablehand.event') || overheard.push(subject);
    const spy = await signIn('bob');
    for (const subject of ['>', '_INBOX.>', '$DOOR.>', 'tablehand.rpc.>']) spy.subscribe(subject, { callback });
    await spy.flush();
    const { data } = await ask(on.tess, addAccounts.subject, { data: { list: 'Cy' } });
    expect(data.accounts[0].token).toMatch(/^th_/);
    await spy.flush();
    expect(overheard).toEqual([]);
    await spy.close();

    for (const who of ['ada', 'bob']) on[who].publish('tablehand.rpc.solver.solve.cancel', '{"id":"ada/1"}');
    const cancelled = () => heard.filter(({ subject }) => subject.endsWith('.cancel')).map(({ id }) => id);
    await eventually(() => expect(cancelled()).toEqual(expect.arrayContaining(['ada/ada/1', 'bob/ada/1'])));
  });

  test.each([
    ['STREAM.MSG.GET.TABLEHAND_JOBS', true],
    ['STREAM.INFO.KV_tablehand-presence', true],
    ['STREAM.MSG.GET.KV_tablehand-accounts', false],
    ['DIRECT.GET.KV_tablehand-accounts.$KV.tablehand-accounts.all', false],
    ['DIRECT.GET.KV_tablehand-invitations', false],
    ['DIRECT.GET.OBJ_tablehand-frames', false],
    ['STREAM.MSG.GET.TABLEHAND_LOGS', false],
    ['STREAM.MSG.GET.TABLEHAND_ACTIVITY', false],
    ['CONSUMER.CREATE.KV_tablehand-accounts.mine', false],
    ['STREAM.PURGE.TABLEHAND_JOBS', false],
    ['STREAM.DELETE.KV_tablehand-stops', false],
  ])("JetStream's %s: %s", async (request, isOpen) => {
    expect((await ask(on.bob, `$JS.API.${request}`, { seq: 1 })).error?.code !== 403).toBe(isOpen);
  });

  test('an account reads a whole journal', async () => {
    const address = { rig: 'long', job: 'long' };
    for (let gestures = 0; gestures < 30; gestures++)
      await appendToJournal(planner, address, { type: 'acted', gestures });
    const bus = await connectBus(lab.natsUrl.replace('//', `//vera:${tokens.vera}@`));
    connections.push(bus);
    const read = [];
    for await (const { event } of readJournal(bus, address)) read.push(event.gestures);
    expect(read).toEqual([...Array(30).keys()]);
  });

  test('one account cannot take up a service, and others are served meanwhile', async () => {
    await enrol('Greedy');
    const greedy = await signIn('greedy');
    const marks = headers();
    marks.set('Tablehand-Deadline-Ms', '120000');
    const data = { puzzle: { game: 'solo', id: '2x2:p' } };
    const asked = Array.from({ length: BUS_LIMITS.underWayAlike + 1 }, () =>
      ask(greedy, 'tablehand.rpc.solver.solve', { data }, { headers: marks }),
    );
    expect((await Promise.any(asked)).error.code).toBe('too-many');
    expect((await ask(on.vera, 'tablehand.rpc.rig.shared.describe', {})).error).toBeUndefined();
  });
});

test('a teacher sees who did what, and what was refused', async () => {
  await enrol('Dee');
  await ask(await signIn('dee'), 'tablehand.rpc.rig.shared.stop', {});
  await api('dee', '/api/rigs/shared/pause', { method: 'POST' });
  await eventually(async () => {
    const { acts } = await (await api('tess', '/api/activity?user=dee')).json();
    expect(acts.map(({ action, rig, refusal }) => [action, rig, refusal]).sort()).toEqual([
      ['POST /api/rigs/:rig/pause', 'shared', 'forbidden'],
      ['tablehand.rpc.rig.{rig}.stop', 'shared', undefined],
    ]);
  });
  expect((await lab.operator.bus.call(listActivity, {}, {})).acts.map(({ user }) => user)).toContain('dee');
});

test.each([
  ['withdrawing', 'Eve', { token: 'withdraw' }],
  ['renewing', 'Fay', { token: 'renew' }],
])("%s a token ends that account's connections, and nobody else's", async (_, fullName, how) => {
  await enrol(fullName);
  const who = fullName.toLowerCase();
  const [nats, others] = [await signIn(who, { reconnect: false }), await signIn('ada', { reconnect: false })];
  const [socket, othersSocket] = [who, 'ada'].map((each) => socketOf(each, '/api/events'));
  await Promise.all([socket, othersSocket].map(opening));
  const ended = [nats.closed(), once(socket, 'close')];
  const { token } = await change(who, how);
  await Promise.all(ended);
  await expect(signIn(who)).rejects.toThrow('Authorization');
  expect((await api(who, '/api/me')).status).toBe(401);
  expect((await ask(others, 'tablehand.rpc.rig.shared.describe', {})).error).toBeUndefined();
  expect(othersSocket.readyState).toBe(WebSocket.OPEN);
  othersSocket.terminate();
  if (!token) return;
  tokens[who] = token;
  expect((await ask(await signIn(who), 'tablehand.rpc.rig.shared.describe', {})).error).toBeUndefined();
});

test('a browser signs in with a form, and out again', async () => {
  const form = (token) => api('nobody', '/sign-in', { method: 'POST', body: new URLSearchParams({ token }) });
  expect((await form(tokens.withdrawn)).headers.has('set-cookie')).toBe(false);
  const cookie = (await form(` ${tokens.ada}\n`)).headers.get('set-cookie').split(';')[0];
  expect(await (await api('nobody', '/api/me', { headers: { cookie } })).json()).toMatchObject({ name: 'ada' });
  expect((await api('nobody', '/sign-out', { method: 'POST' })).headers.get('set-cookie')).toContain('Max-Age=0');
});

test('on loopback no account is needed, but a token never counts for more than it is', async () => {
  const address = await lab.addGateway();
  const asWhom = async (who) => (await (await fetch(`${address}/api/me`, { headers: bearer(who) })).json()).name;
  expect(await Promise.all(['nobody', 'ada', 'withdrawn', 'prometheus'].map(asWhom))).toEqual([
    'operator',
    'ada',
    undefined,
    undefined,
  ]);
});

test('without the gateway, and after the broker was killed, an account can still stop a rig', async () => {
  for (const member of lab.members) await member.end(0);
  await lab.member('nats').start();
  const nats = await signIn('vera');
  await eventually(async () =>
    expect(await ask(nats, 'tablehand.rpc.rig.shared.stop', {}, { timeout: 1000 })).toEqual({ data: {} }),
  );
  expect(readFileSync(brokerUsersFile(join(lab.dataDir, 'secrets')), 'utf8')).not.toContain(tokens.vera);
});
