// The whole lab, as "tablehand up" runs it.
import { spawn } from 'node:child_process';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { dealTable, injectFaults, inspectWorld, moveRig } from '../contracts/subjects/index.ts';
import { judgeTable } from '../games/puzzles/subjects.ts';
import { Lab } from '../lib/lab/lab.ts';
import { PLANNER_LEASE, readLease } from '../lib/storage/lease.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { endProcess } from '../lib/system/programs.ts';
import { CLI, startPrivateLab } from '../scripts/benchmarks/labs/private-lab.ts';
import { asPlanner, eventually, plainSubscriber } from './support/broker.ts';
import { tablehand } from './support/cli.ts';
import { expectWholeStory } from './support/job-story.ts';

const sim = { rig: 'sim' };
const SOLVED = { outcome: 'solved', simulator: { appAgrees: true, collisions: 0 } };
let lab, bus, subscriber;

const onLab = (command) => tablehand([...command.split(' '), '--json'], { TABLEHAND_NATS_URL: lab.natsUrl });
const world = () => bus.call(inspectWorld, sim, {});
const tapsUnderWay = () => eventually(() => expect(subscriber.on(/\.acted$/).length).toBeGreaterThan(3));

beforeAll(async () => {
  lab = await startPrivateLab(['--sim-speed=8', '--sim-bed=moving', '--sim-missed-taps=0']);
  [bus, subscriber] = [await asPlanner(lab.natsUrl, lab.dataDir), await plainSubscriber(lab.natsUrl)];
});
afterEach(async () => {
  expect(subscriber.on(/\.collision$|\.log\..*\.(error|critical)$/)).toEqual([]);
  await bus.call(injectFaults, sim, { missedTapRate: 0 });
  subscriber.messages.length = 0;
});
afterAll(async () => {
  await Promise.all([bus.close(), subscriber.close()]);
  await lab.close();
  expect(lab.process.exitCode).toBe(0);
  expect(lab.output.filter((line) => line.endsWith('Shut down.'))).toHaveLength(6);
});

test('missed taps are mended, the real app agrees, and the bus shows it all', async () => {
  await bus.call(injectFaults, sim, { missedTapRate: 0.3 });
  const watch = spawn(CLI, ['watch', '--nats-url', lab.natsUrl]);
  let watched = '';
  for (const stream of [watch.stdout, watch.stderr]) stream.on('data', (text) => (watched += text));
  await eventually(() => expect(watched).toContain('Watching'));

  const { status, json } = await onLab('play unruly --seed 3 --preset 6x6dn');
  await endProcess(watch);
  expect({ status, ...json }).toMatchObject({ status: 0, game: 'unruly', ...SOLVED });
  expect(json.simulator.missedTaps).toBeGreaterThan(0);
  const plans = expectWholeStory(subscriber, json.job).filter(({ type }) => type === 'planned');
  // With the clues under the head, a glance cannot rule out a turn; solving goes on after a proper look.
  expect(plans.map(({ purpose }) => purpose).join(' ')).toMatch(/^(probe )+solve( solve)?( mend)+( finish)+$/);
  expect(watched).toMatch(/Dealt unruly.*Saw 6x6 unruly.*tap row \d, column \d.*Mending.*Ended solved/s);
});

test('a stop halts the job and holds until a reset, after which the job can be finished', async () => {
  const playing = onLab('play unruly --seed 4');
  await tapsUnderWay();
  expect((await onLab('stop')).json.state).toBe('stopped');
  expect(await playing).toMatchObject({ status: 1, json: { outcome: 'stopped', error: { code: 'stopped' } } });

  const halted = await world();
  expect((await onLab('resume')).json.error.code).toBe('stopped');
  expect((await onLab('play unruly')).json.error.code).toBe('stopped');
  expect((await onLab('reset')).json.state).toBe('idle');
  // The machine's clock also runs while it dwells.
  expect(await world()).toEqual({ ...halted, machineMs: expect.any(Number) });
  subscriber.messages.length = 0;
  expect((await onLab('resume')).json).toMatchObject({ job: (await playing).json.job, ...SOLVED });
  const steps = subscriber.on(/\.motion$/).flatMap(({ data }) => data.steps);
  expect(steps.filter(({ type }) => type === 'home')).toEqual([{ type: 'home', axes: 'xy' }]);
});

test('a running job keeps the rig to itself, and pauses with the stylus lifted', async () => {
  const playing = onLab('play unruly --seed 5 --preset 10x10dn');
  await tapsUnderWay();
  expect((await onLab('play unruly')).json.error.code).toBe('rig-busy');
  expect((await onLab('pause')).json.state).toBe('paused');
  expect((await playing).json).toMatchObject({ outcome: 'paused', error: { code: 'paused' } });
  expect((await world()).head.zMm).toBeGreaterThan(9);
  expect((await onLab('status')).json).toMatchObject({ ready: true, rigs: [{ rig: 'sim', job: { state: 'paused' } }] });
});

test('a paused job does not tap on a puzzle that was swapped meanwhile', async () => {
  await bus.call(dealTable, sim, { game: 'unruly', seed: 6, preset: '10x10dn' });
  expect((await onLab('resume')).json).toMatchObject({ outcome: 'paused', error: { code: 'table-changed' } });
  expect((await world()).taps).toBe(0);
});

describe.each([
  ['6x6:AAAcaBdbCbcaLa', 'no-solution'],
  ['6x6:AbCbcaLm', 'several-solutions'],
])('%s fails with %s', (id, code) => {
  const failed = { status: 1, json: { outcome: 'failed', error: { code } } };

  test('before anything moves, when it is given by its ID', async () => {
    expect(await onLab(`play unruly --id ${id}`)).toMatchObject(failed);
    expect(subscriber.on(/\.(move|deal)$/)).toEqual([]);
  });

  test('before anything is tapped, when the camera finds it', async () => {
    await bus.call(dealTable, sim, { game: 'unruly', id, seed: 1 });
    expect(await onLab('play unruly --no-deal')).toMatchObject(failed);
    expect((await world()).taps).toBe(0);
  });
});

test('of two plays at once, the one that is refused leaves the table alone', async () => {
  const operator = new Lab(bus, await openStorage(bus.nats));
  const plays = await Promise.allSettled(
    [11, 12].map((seed) => operator.play('sim', { game: 'unruly', seed, deal: true })),
  );
  await operator.pause('sim');
  expect(plays.map(({ reason }) => reason?.code ?? 'started').sort()).toEqual(['rig-busy', 'started']);
  const winningSeed = plays[0].value ? 11 : 12;
  expect(subscriber.on(/\.dealt$/).map(({ data }) => data.seed)).toEqual([winningSeed]);
});

test('a dead screen pauses the job after a few single taps, and the app does not call it solved', async () => {
  await bus.call(injectFaults, sim, { missedTapRate: 1 });
  expect((await onLab('play unruly --seed 7')).json).toMatchObject({
    outcome: 'paused',
    error: { code: 'no-progress' },
  });
  expect((await world()).taps).toBe(5);
  expect(await bus.call(judgeTable, sim, {})).toEqual({ solved: false });
});

test.each([
  ['play unruly --id 8x8:abc', 'bad-input'],
  ['play unruly --preset 7x7', 'bad-input'],
  ['play unruly --rig other', 'not-found'],
  ['pause', 'not-found'],
])('"%s" is refused with %s', async (command, code) => {
  expect(await onLab(command)).toMatchObject({ status: 1, json: { error: { code } } });
  expect(subscriber.on(/\.move$/)).toEqual([]);
});

describe('the bridge', () => {
  const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();
  async function move(changes) {
    const { since } = await readLease((await openStorage(bus.nats)).leases, PLANNER_LEASE);
    const motion = { id: crypto.randomUUID(), lease: since, expiresAt: inSeconds(30), purpose: 'test' };
    return bus.call(moveRig, sim, { ...motion, steps: [{ type: 'move', xMm: 30 }], ...changes });
  }

  test('runs a motion once', async () => {
    expect((await move({ id: 'once', steps: [{ type: 'move', xMm: 20 }] })).pose.xMm).toBe(20);
    await expect(move({ id: 'once' })).rejects.toMatchObject({ code: 'repeated-motion' });
  });

  test.each([
    ['that has expired', { expiresAt: inSeconds(-1) }, 'stale-motion'],
    ['under an old lease', { lease: 999_999 }, 'stale-motion'],
    [
      'whose last step is too low',
      {
        steps: [
          { type: 'move', xMm: 30 },
          { type: 'move', zMm: 2 },
        ],
      },
      'out-of-reach',
    ],
  ])('refuses a motion %s, and nothing moves', async (_name, changes, code) => {
    const { head } = await world();
    await expect(move(changes)).rejects.toMatchObject({ code });
    expect((await world()).head).toEqual(head);
  });

  test('lets a stop overtake the motions that wait, even if a reset follows at once', async () => {
    const long = [
      { type: 'dwell', ms: 10_000 },
      { type: 'dwell', ms: 10_000 },
      { type: 'move', xMm: 200 },
    ];
    const motions = Promise.allSettled([move({ steps: long }), move({ steps: [{ type: 'home', axes: 'xy' }] })]);
    await eventually(() => expect(subscriber.on(/\.move$/)).toHaveLength(2));
    const { head } = await world();
    await Promise.all(['stop', 'reset'].map((action) => subscriber.nats.request(`tablehand.rpc.rig.sim.${action}`)));
    expect((await motions).map(({ reason }) => reason.code)).toEqual(['stopped', 'stopped']);
    await expect(move({})).rejects.toMatchObject({ code: 'not-homed' });
    expect((await world()).head).toEqual(head);
  });

  test('does not climb when homing is stopped again and again', async () => {
    const heights = new Set();
    for (let round = 0; round < 3; round++) {
      await move({ steps: [{ type: 'home', axes: 'xy' }] });
      heights.add((await world()).head.zMm);
      for (const action of ['stop', 'reset']) await subscriber.nats.request(`tablehand.rpc.rig.sim.${action}`);
    }
    expect(heights.size).toBe(1);
  });
});
