// A lab with one thread for searches, and more asked of it than it can do.
import { readFileSync } from 'node:fs';
import { headers } from '@nats-io/transport-node';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawStages } from '../../contracts/subjects/index.ts';
import { chooseMove } from '../../games/gomoku/subjects.ts';
import { readFrame, solvePuzzle } from '../../games/puzzles/subjects.ts';
import { isPlanFor } from '../../games/sticks/schemas/scene.ts';
import { planSticks } from '../../games/sticks/subjects.ts';
import { tangledPile } from '../../games/sticks/tests/support/tangle.ts';
import { BEATS_HEADER, DEADLINE_HEADER } from '../../lib/bus/heeding.ts';
import { storeFrame } from '../../lib/storage/frames.ts';
import { openStorage } from '../../lib/storage/storage.ts';
import { quietBus, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { eventually, plainSubscriber } from '../support/broker.ts';
import { picturesOf, PUZZLE } from '../support/photos.ts';

let lab, bus, storage, photo;
beforeAll(async () => {
  lab = await startPrivateLab(['--sim-speed=30', '--solver-threads=1']);
  bus = await quietBus(lab.natsUrl);
  storage = await openStorage(bus.nats);
  ({ photo } = await picturesOf());
});
afterAll(async () => {
  await bus.close();
  await lab.close();
});

const job = { rig: 'sim', job: 'test' };
const puzzle = { game: 'unruly', id: PUZZLE };
const LONG_ANALYSIS = { moves: ['h8', 'i9'], budgetMs: 25_000 };
const post = (path, body, more) => fetch(lab.consoleUrl + path, { method: 'POST', body, ...more });
const asJson = { headers: { 'content-type': 'application/json' } };
const codeOf = (call) =>
  call.then(
    () => 'answered',
    ({ code }) => code,
  );

function childrenOf(pid) {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}
const visionPid = () =>
  childrenOf(lab.process.pid).find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('\0vision'));

test('with 40 uploads at once, a job finishes unpaused, and each upload is answered or told to come back', async () => {
  const events = await plainSubscriber(lab.natsUrl, 'tablehand.event.sim.job.>');
  await post('/api/rigs/sim/jobs', JSON.stringify({ game: 'unruly', seed: 8, preset: '6x6dn' }), asJson);
  const answers = [];
  const uploads = Array.from({ length: 40 }, async (_, n) => {
    const response = await post(n % 10 === 9 ? '/api/stages' : '/api/solve', photo);
    await response.json();
    answers.push([response.status, response.headers.has('retry-after')].join());
  });
  await Promise.all(uploads);
  expect(new Set(answers)).toEqual(new Set(['200,false', '429,true']));
  // The refusals do not wait for the work.
  expect(answers.slice(0, 20)).not.toContain('200,false');

  await eventually(() => expect(events.on(/\.(ended|paused)$/)).not.toEqual([]));
  expect(events.on(/\.(ended|paused)$/)).toMatchObject([{ data: { outcome: 'solved' } }]);
  await events.close();
});

test("a rig's search goes past a long analysis, and anyone else's is refused until that is withdrawn", async () => {
  const caller = new AbortController();
  const analysis = codeOf(bus.call(chooseMove, {}, LONG_ANALYSIS, caller));
  const crowd = Array.from({ length: 120 }, () => codeOf(bus.call(solvePuzzle, {}, { puzzle })));
  expect(await codeOf(bus.call(solvePuzzle, job, { puzzle }))).toBe('answered');
  expect(new Set(await Promise.all(crowd))).toEqual(new Set(['too-many']));
  caller.abort({ code: 'still-running' });
  expect(await analysis).toBe('still-running');
  await eventually(async () => expect(await codeOf(bus.call(solvePuzzle, {}, { puzzle }))).toBe('answered'));
});

test("a rig's frame goes past a photo that is being read, and withdrawing that ends its reader", async () => {
  const frame = await storeFrame(storage, photo);
  await bus.call(readFrame, {}, { frame });
  const [reader] = childrenOf(visionPid());
  // Stands for a photo that takes for ever.
  process.kill(reader, 'SIGSTOP');
  const caller = new AbortController();
  const stuck = codeOf(bus.call(drawStages, {}, { frame }, caller));
  expect((await bus.call(readFrame, job, { frame })).scene.id).toBe(PUZZLE);
  caller.abort({ code: 'still-running' });
  expect(await stuck).toBe('still-running');
  await eventually(() => expect(childrenOf(visionPid())).toEqual([]));
  expect((await bus.call(readFrame, {}, { frame })).scene.id).toBe(PUZZLE);
});

test('a client that hangs up has its work cancelled', async () => {
  const solver = await plainSubscriber(lab.natsUrl, `tablehand.rpc.solver.>`);
  const client = new AbortController();
  const body = JSON.stringify({ scene: tangledPile() });
  post('/api/sticks/plan', body, { ...asJson, signal: client.signal }).catch(() => undefined);
  await eventually(() => expect(solver.on(/plan$/)).toHaveLength(1));
  client.abort();
  await eventually(() => expect(solver.on(/plan.cancel$/)).toMatchObject([{ id: solver.on(/plan$/)[0].id }]));
  await solver.close();
});

test('a search ends when its caller falls silent, but not while it waits, and is cut to its deadline', async () => {
  async function byHand(header, value) {
    const marks = headers();
    marks.set(header, value);
    const payload = JSON.stringify({ id: header, data: LONG_ANALYSIS });
    return (await bus.nats.request(chooseMove.subject, payload, { headers: marks, timeout: 20_000 })).json();
  }
  const waited = bus.call(chooseMove, job, { ...LONG_ANALYSIS, budgetMs: 9500 });
  expect((await byHand(BEATS_HEADER, 'true')).error).toEqual({ code: 'cancelled', message: 'The caller has gone.' });
  expect(await codeOf(waited)).toBe('answered');
  await bus.call(chooseMove, {}, { moves: [], budgetMs: 1 });
  expect(await byHand(DEADLINE_HEADER, '1500')).toHaveProperty('data.move');
});

test('a tangled pile gets the best order that its budget allows', async () => {
  const pile = tangledPile();
  const { plan } = await bus.call(planSticks, {}, { pile, budgetMs: 300 });
  expect([isPlanFor(pile, plan), plan.cutShort]).toEqual([true, expect.stringMatching(/order|ratings/)]);
});

test('a large progressive photo is solved, and stored in a form that is cheap to read', async () => {
  const large = sharp(photo).resize(4400).jpeg({ progressive: true, chromaSubsampling: '4:4:4' });
  const { scene, frame } = await (await post('/api/solve', await large.toBuffer())).json();
  expect(scene.id).toBe(PUZZLE);
  const stored = await (await fetch(`${lab.consoleUrl}/api/frames/${frame.id}`)).arrayBuffer();
  expect(await sharp(stored).metadata()).toMatchObject({ width: 4400, isProgressive: false });
});
