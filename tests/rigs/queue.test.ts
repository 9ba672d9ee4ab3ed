// The queues of a simulated rig and of a real table, and a student's own rig. A game in which the person never moves
// keeps a rig for as long as a test needs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { addAccounts, changeAccount, dealTable, removeAccount } from '../../contracts/subjects/index.ts';
import { readBoard } from '../../games/gomoku/subjects.ts';
import { readJournal } from '../../lib/storage/journal.ts';
import { LooseLab } from '../../scripts/benchmarks/labs/loose-lab.ts';
import { CLI } from '../../scripts/benchmarks/labs/private-lab.ts';
import { eventually } from '../support/broker.ts';
import { tablehand } from '../support/cli.ts';

const WAITS = { game: 'gomoku', gomoku: { size: 9 } };
let running, lab, consoleUrl, ada, bob, eve;

const student = (name) => lab.as({ name, role: 'student' });
const reaches = (ticket, standing) =>
  eventually(async () => expect(await lab.queue.find(ticket.job)).toMatchObject(standing));
/** A rig's first job also homes it, and starts the threads that draw and read its pictures. */
const asksForMove = (job, meanwhile) =>
  vi.waitFor(
    async () => {
      const { state, error, request } = await lab.job(job);
      await meanwhile?.(state);
      expect(request?.need, JSON.stringify({ state, error })).toBe('move');
    },
    { timeout: 150_000, interval: 200 },
  );
const namesIn = async (rig) => (await lab.queue.list(rig)).waiting.map(({ label }) => label).join(' ');
const refused = (promise, code) => expect(promise).rejects.toMatchObject({ code });
const onLab = (command) => tablehand([...command.split(' '), '--json'], { TABLEHAND_NATS_URL: running.natsUrl });

async function typesIn({ job }) {
  const types = [];
  for await (const { event } of readJournal(lab.bus, { job })) types.push(event.type);
  return types;
}

beforeAll(async () => {
  running = await LooseLab.open();
  lab = running.operator;
  [ada, bob, eve] = ['ada', 'bob', 'eve'].map(student);
  const [devices] = await Promise.all([
    running.addSimulator('sim', ['--sim-speed=100', '--sim-own-rigs=1']),
    running.addGateway().then((url) => (consoleUrl = url)),
    running.add('planner', ['--job-limit-s=600']),
    running.add('vision'),
    running.add('solver'),
  ]);
  await Promise.all([
    running.addBridge('sim', devices),
    // No simulator has this name, so to the planner its table is a real one.
    running.add('hardware-bridge', [
      '--rig=real',
      '--profile=manual',
      `--camera-url=http://127.0.0.1:${devices.cameraPort}/snapshot.jpg`,
    ]),
  ]);
  await running.untilReady();
});
afterAll(() => running?.close());

afterEach(async () => {
  for (const rig of ['sim', 'real']) {
    for (const { job } of (await lab.queue.list(rig)).waiting.toReversed()) await lab.queue.cancel(job);
    const { job } = (await lab.overview()).rigs.find((each) => each.rig === rig);
    if (job) await lab.queue.cancel(job.job);
  }
});

async function restart(name) {
  await running.member(name).end(0);
  await running.member(name).start();
}

describe('on a simulated rig', () => {
  test('owners take turns, and only they or a teacher cancel their jobs', async () => {
    const first = await ada.queue.add('sim', WAITS);
    await reaches(first, { state: 'running', owner: 'ada', limitS: 600 });
    const add = (who, label) => who.queue.add('sim', { ...WAITS, label });
    const [a2, a3, b1] = [await add(ada, 'a2'), await add(ada, 'a3'), await add(bob, 'b1')];
    await add(eve, 'e1');
    expect(await namesIn('sim')).toBe('b1 e1 a2 a3');
    const waits = (await lab.queue.list('sim')).waiting.map(({ waitMs }) => waitMs);
    expect(waits.map((ms) => Math.ceil(ms / 600_000))).toEqual([1, 2, 3, 4]);
    expect(await lab.job(a2.job)).toMatchObject({ state: 'queued', owner: 'ada', label: 'a2' });
    await refused(eve.play('sim', { ...WAITS, deal: true }), 'rig-busy');

    for (const { job } of [first, a3]) await refused(bob.queue.cancel(job), 'forbidden');
    const cancelled = { state: 'ended', outcome: 'stopped', error: { code: 'cancelled' } };
    expect(await ada.queue.cancel(a3.job)).toMatchObject(cancelled);
    expect(await ada.queue.cancel(first.job)).toMatchObject(cancelled);
    await reaches(b1, { state: 'running' });
    expect(await namesIn('sim')).toBe('e1 a2');
    expect(await typesIn(a3)).toEqual([]);
    expect(await typesIn(first)).not.toContain('paused');
  });

  test('what could never be played is refused at once, and a key makes asking again harmless', async () => {
    await lab.stop('sim');
    await refused(ada.queue.add('nowhere', WAITS), 'not-found');
    await refused(ada.queue.add('sim', { ...WAITS, limitS: 601 }), 'bad-input');
    await refused(ada.queue.add('sim', { game: 'unruly', gomoku: {} }), 'bad-input');
    await refused(ada.queue.add('real', { ...WAITS, seed: 1 }), 'bad-input');
    const twins = await Promise.all([ada, ada, bob].map((who) => who.queue.add('sim', { ...WAITS, key: 'k' })));
    expect(new Set(twins.map(({ job }) => job)).size).toBe(2);
    for (let more = 0; more < 19; more++) await ada.queue.add('sim', WAITS);
    await refused(ada.queue.add('sim', WAITS), 'too-many');

    await eventually(async () => expect((await lab.queue.list('sim')).holdUp?.code).toBe('stopped'));
    for (const { job } of (await lab.queue.list('sim')).waiting) await lab.queue.cancel(job);
    expect(await ada.queue.add('sim', { ...WAITS, key: 'k' })).toMatchObject({ job: twins[0].job, state: 'ended' });
    await lab.reset('sim');
  });

  test('a job whose table cannot be laid fails, one that overruns is ended, and the next is played', async () => {
    const unlaid = await ada.queue.add('sim', { ...WAITS, id: 'e5 e5' });
    const overrun = await bob.queue.add('sim', { ...WAITS, limitS: 1 });
    const { json } = await onLab('play gomoku --size 9 --rig sim --limit-s 1');
    expect(json).toMatchObject({ outcome: 'stopped', error: { code: 'time-limit' } });
    await reaches(unlaid, { state: 'ended', outcome: 'failed' });
    await reaches(overrun, { state: 'ended', outcome: 'stopped', error: { code: 'time-limit' } });
  });

  test("a student's job has the limit even if it was not queued, and a teacher's paused job is left alone", async () => {
    const direct = await ada.play('sim', { ...WAITS, deal: true });
    await reaches(direct, { state: 'running', limitS: 600 });
    await ada.queue.cancel(direct.job);

    const teachers = await lab.play('sim', { ...WAITS, deal: true });
    await lab.pause('sim');
    const waiting = await ada.queue.add('sim', WAITS);
    await eventually(async () => expect((await lab.queue.list('sim')).holdUp?.message).toContain(teachers.job));
    await refused(lab.play('sim', { ...WAITS, deal: true }), 'rig-busy');
    expect((await onLab('cancel --rig sim')).json).toMatchObject({ job: teachers.job, state: 'ended' });
    await reaches(waiting, { state: 'running' });
  });

  test('jobs end with the right of their owner to run them, and outlast a new token', async () => {
    await lab.bus.call(addAccounts, {}, { list: 'Kim\nLee\nMax\nNoa' });
    const change = (account, how) => lab.bus.call(changeAccount, {}, { account, ...how });
    const add = (name) => student(name).queue.add('sim', WAITS);
    const begun = await add('kim');
    await reaches(begun, { state: 'running' });
    const [waiting, kept] = [[await add('kim'), await add('lee'), await add('max')], await add('noa')];

    await change('noa', { token: 'renew' });
    await change('lee', { role: 'viewer' });
    await lab.bus.call(removeAccount, {}, { account: 'max' });
    await change('kim', { token: 'withdraw' });
    for (const ticket of [begun, ...waiting]) await reaches(ticket, { state: 'ended', error: { code: 'cancelled' } });
    for (const ticket of waiting) expect(await typesIn(ticket)).toEqual([]);
    await reaches(kept, { state: 'running' });
  });

  test('Ctrl-C takes a waiting job out of the queue', async () => {
    await reaches(await ada.queue.add('sim', WAITS), { state: 'running' });
    const flags = ['--rig=sim', '--queue', '--json', `--nats-url=${running.natsUrl}`];
    const child = spawn(CLI, ['play', 'gomoku', ...flags]);
    expect(String(await once(child.stderr, 'data'))).toContain('is next');
    child.kill('SIGINT');
    expect(JSON.parse(await text(child.stdout)).error.code).toBe('cancelled');
    expect((await lab.queue.list('sim')).length).toBe(0);
  });

  test('the queue outlasts the planner and the broker, and the job that was cut off goes on', async () => {
    const cutOff = await ada.queue.add('sim', WAITS);
    await reaches(cutOff, { state: 'running' });
    await ada.queue.add('sim', { ...WAITS, label: 'a2' });
    const next = await bob.queue.add('sim', { ...WAITS, label: 'b1' });
    await running.member('planner').end(0);
    await restart('nats');
    await running.member('planner').start();

    await eventually(async () => expect((await typesIn(cutOff)).join(' ')).toContain('paused running'));
    await eventually(async () => expect(await namesIn('sim')).toBe('b1 a2'));
    await ada.queue.cancel(cutOff.job);
    await reaches(next, { state: 'running' });
    for (const ticket of [cutOff, next])
      expect((await typesIn(ticket)).filter((type) => type === 'queued')).toHaveLength(1);
  });
});

describe('on a real table', () => {
  const lay = (id) => lab.bus.call(dealTable, { rig: 'sim' }, { ...WAITS, id, seed: 1 });
  const post = async (path, body) => {
    const headers = body && { 'content-type': 'application/json' };
    return (await fetch(`${consoleUrl}/api/${path}`, { method: 'POST', headers, body: JSON.stringify(body) })).json();
  };

  // The head must be out of the picture, where a job leaves it.
  beforeAll(async () => {
    await running.untilReady();
    const { job } = await lab.play('sim', { ...WAITS, deal: true });
    // The broker has just been restarted, and a service that is still finding it again pauses a job.
    await asksForMove(job, (state) => state === 'paused' && lab.resume('sim'));
    await lab.queue.cancel(job);
  });

  test('a job starts once its owner confirms the table, or the camera sees a fresh game', async () => {
    await lay('e5 d4');
    const first = await ada.queue.add('real', WAITS);
    const second = await post('rigs/real/queue', WAITS);
    await reaches(first, { state: 'called' });
    await refused(bob.queue.confirm(first.job), 'forbidden');
    expect((await post(`jobs/${second.job}/ready`)).error.code).toBe('rig-busy');
    expect(await ada.queue.confirm(first.job)).toMatchObject({ job: first.job, state: 'running' });
    await post(`jobs/${first.job}/cancel`);
    await reaches(second, { state: 'called' });

    // The stones of the game before are read, and still nothing starts.
    let readings = 0;
    const unsubscribe = lab.bus.listen(readBoard.subject, () => readings++);
    await eventually(() => expect(readings).toBeGreaterThanOrEqual(2));
    unsubscribe();
    expect(await typesIn(second)).toEqual([]);
    await lay(undefined);
    await reaches(second, { state: 'running' });
  });

  test('an owner who does not come, or leaves a job paused, loses the rig to the others', async () => {
    await running.member('planner').end();
    await running.add('planner', ['--queue-patience-s=1']);
    await running.untilReady();
    await lay('e5 d4');
    const absent = [await ada.queue.add('real', WAITS), await bob.queue.add('real', WAITS)];
    await reaches(absent[0], { state: 'ended', error: { code: 'time-limit' } });
    await reaches(absent[1], { state: 'called' });

    await bob.queue.confirm(absent[1].job);
    await bob.pause('real');
    const next = await eve.queue.add('real', WAITS);
    await reaches(absent[1], { state: 'ended', error: { code: 'time-limit' } });
    await reaches(next, { state: 'called' });
  });
});

test("a student's own rig is theirs alone, counts towards a limit, and takes its jobs with it", async () => {
  const { rig } = await ada.openOwnRig();
  expect(await ada.openOwnRig()).toMatchObject({ rig });
  await refused(bob.openOwnRig(), 'too-many');
  await refused(bob.queue.add(rig, WAITS), 'forbidden');
  await refused(bob.play(rig, { ...WAITS, deal: true }), 'forbidden');
  const { job } = await ada.play(rig, { ...WAITS, deal: true });
  await asksForMove(job);
  await ada.closeOwnRig(rig);
  expect((await lab.job(job)).error.code).toBe('cancelled');
  await eventually(async () => expect(await lab.rigs()).not.toContain(rig));
});

test('a rig of your own goes away when it is not used', async () => {
  const flags = ['--rig=sim-of-eve', '--sim-gcode-port=0', '--sim-camera-port=0', '--sim-own-idle-s=1'];
  const { child } = await running.add('simulator', flags);
  await eventually(() => expect(child.exitCode).toBe(0));
  await eventually(async () => expect(await lab.rigs()).not.toContain('sim-of-eve'));
});
