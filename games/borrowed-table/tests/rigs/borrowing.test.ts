// A program borrows the simulated machine, over HTTP.
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { distance } from '../../../../contracts/messages/geometry.ts';
import { eventually } from '../../../../tests/support/broker.ts';
import { pidOf } from '../../../../tests/support/processes.ts';
import { simulatedTable } from '../../../../tests/support/simulated-table.ts';

const FAST = 40;
const LINE = [
  [90, 100],
  [130, 120],
];
/** Far longer than any test waits. */
const SCRIBBLE = Array.from({ length: 5000 }, (_, at) => LINE[at % 2]);
let table;

async function post(path, body, signal) {
  const sent = body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  return (await fetch(`${table.lab.consoleUrl}/api/${path}`, { method: 'POST', signal, ...sent })).json();
}

async function borrow(loan, deal) {
  const { job } = await post('rigs/sim/jobs', {
    game: 'borrowed-table',
    seed: 1,
    loan: { quietS: 600, ...loan },
    ...deal,
  });
  return (action, body, signal) => post(`jobs/${job}/table/${action}`, body, signal);
}

const ink = async () => (await table.world()).paper.ink;
const untilInked = () => eventually(async () => expect(await ink()).not.toEqual([]));

beforeAll(async () => {
  table = await simulatedTable([`--sim-speed=${FAST}`, '--sim-failed-picks=0', '--sim-camera-resolution=960x720']);
});
afterEach(async () => expect((await table.world()).collisions).toEqual([]));
afterAll(() => table.close());

test('it draws where it has pointed in the picture, and once only; then it is stopped, and goes on', async () => {
  const ask = await borrow();
  expect(await ask('look')).toMatchObject({ tool: 'stylus', picture: { widthPx: 960 }, area: { xMm: [0, 220] } });
  const { pixels } = await ask('locate', { points: LINE });
  const line = { step: 1, strokes: [(await ask('locate', { pixels })).points] };
  expect(await Promise.all([ask('draw', line), ask('draw', line)])).toEqual([{ isDone: true }, { isDone: true }]);
  const drawn = await ink();
  expect(distance(drawn[0].points[0], LINE[0])).toBeLessThan(1);
  expect(distance(drawn.at(-1).points.at(-1), LINE[1])).toBeLessThan(1);
  expect(table.entries('step-begun')).toHaveLength(1);

  const refusals = [
    await ask('draw', { step: 2, strokes: [LINE, [[300, 100]]] }),
    await ask('carry', { step: 2, from: { at: LINE[0] }, to: { at: LINE[1] } }),
    await ask('touch', { step: 2, touches: [{ at: LINE[0], deeperMm: 2 }] }),
  ];
  expect(refusals.map(({ error }) => error.code)).toEqual(['out-of-reach', 'wrong-tool', 'invalid-message']);
  expect(await ink()).toEqual(drawn);

  const scribble = { step: 2, strokes: [SCRIBBLE] };
  const scribbling = ask('draw', scribble);
  await eventually(async () => expect((await ink()).length).toBeGreaterThan(drawn.length));
  await post('rigs/sim/stop');
  expect(await scribbling).toMatchObject({ error: { code: 'stopped' } });
  expect(await ask('touch', { step: 3, touches: [{ at: LINE[0] }] })).toMatchObject({ error: { code: 'stopped' } });
  await post('rigs/sim/reset');
  await post('rigs/sim/resume');
  expect(await ask('draw', scribble)).toEqual({ isDone: false });
  expect(await ask('touch', { step: 3, touches: [{ at: LINE[0] }] })).toEqual({ isDone: true, made: 1 });
  expect(await ask('release')).toMatchObject({ state: 'ended', outcome: 'done' });
  expect(await ask('look')).toMatchObject({ error: { code: 'game-over' } });
});

test('a hand holds the pen up, and the job ends in the middle of its drawing once its owner has gone', async () => {
  const ask = await borrow({ quietS: 5 });
  const owner = new AbortController();
  ask('draw', { step: 1, strokes: [SCRIBBLE] }, owner.signal).catch(() => undefined);
  await untilInked();
  const lingering = table.hand({ type: 'linger' });
  await table.until({ request: { need: 'clear-view' } });
  const { machineMs } = await table.world();
  owner.abort();
  await table.until({ state: 'ended', outcome: 'stopped', error: { code: 'owner-quiet' } });
  expect((await table.world()).machineMs).toBe(machineMs);
  await table.hand({ type: 'leave' });
  await lingering;
});

test('a step that a crash of the planner cut short is not made again', async () => {
  const ask = await borrow();
  const [scribble, owner] = [{ step: 1, strokes: [SCRIBBLE] }, new AbortController()];
  ask('draw', scribble, owner.signal).catch(() => undefined);
  await untilInked();
  process.kill(await pidOf(table.lab.process, 'planner'), 'SIGKILL');
  owner.abort();
  await table.until({ state: 'paused' });
  await eventually(async () => expect(await ask('draw', scribble)).toEqual({ isDone: false }));
  expect(await ask('release')).toMatchObject({ state: 'ended', loan: { steps: 1 } });
});

test("set up for a game, it carries a stone over the others, and sees a person's", async () => {
  const ask = await borrow({ setUpFor: 'gomoku' }, { id: 'c8 d8 e8 f8' });
  const { frame, tool } = await ask('look');
  expect(tool).toBe('suction');
  const picture = await (await fetch(`${table.lab.consoleUrl}/api/frames/${frame.id}`)).arrayBuffer();
  const { scene } = await (
    await fetch(`${table.lab.consoleUrl}/api/solve?game=gomoku`, { method: 'POST', body: picture })
  ).json();
  const {
    points: [topLeft, topRight, , bottomLeft],
  } = await ask('locate', { pixels: scene.corners });
  const along = (from, to, lines) => (to - from) * (lines / (scene.size - 1));
  const inRow8 = (column) => ({
    at: topLeft.map((mm, axis) => mm + along(mm, topRight[axis], column) + along(mm, bottomLeft[axis], scene.size - 8)),
  });
  expect(await ask('carry', { step: 1, from: inRow8(2), to: inRow8(7) })).toEqual({ isDone: true });
  expect((await table.world()).gomoku.rows.at(-8)).toMatch(/^\.\.\.OXO\.X/);

  const before = await ask('look');
  await table.hand({ type: 'place', point: 'b2', colour: 'black' });
  expect((await ask('look', { untilChanged: true })).frame.id).not.toBe(before.frame.id);
  expect(await ask('release')).toMatchObject({ outcome: 'done' });
});
