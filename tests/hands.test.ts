// A job's eye and head, with the real broker and vision, and the simulator's pictures. The rig goes where it is told.
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { advanceJob } from '../contracts/jobs/job.ts';
import { Failure } from '../contracts/messages/failure.ts';
import { setUpFor } from '../contracts/rig/rig.ts';
import { captureFrame, moveRig } from '../contracts/subjects/index.ts';
import { BoardWatch } from '../games/gomoku/play/board-watch.ts';
import { playGomoku } from '../games/gomoku/play/play-gomoku.ts';
import { MatchSettings } from '../games/gomoku/schemas/match.ts';
import { Desktop } from '../games/puzzles/simulate/desktop.ts';
import { dealPuzzle } from '../games/puzzles/simulate/tabletop.ts';
import { tableToPicture } from '../lib/camera-model/table-mapping.ts';
import { seededRandom } from '../lib/geometry/random.ts';
import { Disturbed, Head } from '../lib/head/head.ts';
import { Odometer } from '../lib/head/odometer.ts';
import { loadProfile } from '../lib/machine/profile.ts';
import { SimulatorSettings } from '../lib/simulation/settings.ts';
import { storeFrame } from '../lib/storage/frames.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { Eye } from '../lib/table/eye.ts';
import { Inbox } from '../lib/table/inbox.ts';
import { Robot } from '../lib/table/robot.ts';
import shoot from '../services/simulator/camera/worker.ts';
import { compare } from '../services/vision/change/compare.ts';
import { start as startVision } from '../services/vision/service.ts';
import { connectBus, eventually, privateBroker } from './support/broker.ts';
import { startSolver } from './support/built-solver.ts';

const settings = SimulatorSettings.parse({ simBed: 'moving', simCameraResolution: '960x720' });
const profile = loadProfile({ profile: 'simulator-moving-bed' });
const HAND = { fingertips: [120, 110], angle: Math.PI / 2, tone: 0.5 };
const shutdowns = [];

let broker, bus, storage, phone;
beforeAll(async () => {
  broker = await privateBroker();
  await broker.start();
  bus = await connectBus(broker.url);
  storage = await openStorage(bus.nats);
  await startVision({ bus, storage, onShutdown: (end) => shutdowns.push(end) });
  await startSolver({
    bus,
    storage,
    settings: { solverThreads: 1, ponderMs: 0 },
    onShutdown: (end) => shutdowns.push(end),
  });
  const desktop = await Desktop.start();
  const faults = { cameraBumpDeg: 0 };
  const dealt = await dealPuzzle(desktop, { game: 'unruly', seed: 1 });
  const tabletop = await dealt.lay({ faults, random: seededRandom(1) });
  phone = { game: 'unruly', table: await tabletop.view(), faults };
  await tabletop.close();
  await desktop.close();
});
afterAll(async () => {
  await Promise.all(shutdowns.map((end) => end()));
  await bus.close().then(broker.close);
});

let drawing = Promise.resolve();
const picture = (head, hand) =>
  (drawing = drawing.then(async () =>
    Buffer.from((await shoot({ settings, moment: { ...phone, head, hand } })).output),
  ));

/** A job over the phone. `onMotion` may change the `scene`. */
function jobOver(game, { hasHead = true, onMotion = () => {}, ...job } = {}) {
  const geometry = setUpFor(profile, game);
  const scene = { head: { ...geometry.look, zMm: 30 }, hand: undefined };
  const [motions, entries, pause] = [[], [], new AbortController()];
  async function call(contract, address, request, options) {
    if (contract === captureFrame) return { frame: await storeFrame(storage, await picture(scene.head, scene.hand)) };
    if (contract !== moveRig) return bus.call(contract, address, request, options);
    for (const { type, ...place } of request.steps) if (type === 'move') scene.head = { ...scene.head, ...place };
    motions.push(request);
    await onMotion(scene, request);
    return { position: scene.head };
  }
  const address = { rig: 'bench', job: game };
  const run = { bus: { call }, storage, address, lease: { require: () => 1 }, signal: pause.signal };
  const opening = { type: 'queued', game, gomoku: game === 'gomoku' ? MatchSettings.parse({ size: 9 }) : undefined };
  const journal = {
    job: { ...advanceJob(undefined, { ...address, event: opening }), ...job },
    async append(event) {
      entries.push(event);
      journal.job = advanceJob(journal.job, { ...address, event });
    },
  };
  const head = hasHead ? new Head(run, geometry, scene.head, new Odometer(), game) : undefined;
  return { robot: new Robot(run, journal, new Inbox(), new Eye(run), head), scene, motions, entries, pause };
}

const LIFT = [
  { type: 'move', zMm: 20 },
  { type: 'tool', engaged: true },
  { type: 'move', zMm: 30 },
];

/** A gripper that has met a hand once `isMoment` held, and waits. */
async function hinderedLift(isMoment) {
  let hasCome = false;
  const job = jobOver('sticks', {
    async onMotion(scene, motion) {
      if (hasCome || !isMoment(motion)) return;
      [hasCome, scene.hand] = [true, HAND];
      await eventually(() => expect(job.robot.lookout.seesHand).toBe(true));
    },
  });
  job.robot.lookout.trust(await job.robot.eye.capture());
  const lifting = job.robot.head.move('lift', LIFT).catch((error) => error);
  await eventually(() => expect(job.robot.job.request?.need).toBe('clear-view'));
  return { ...job, lifting, switches: () => job.motions.filter(({ steps }) => steps[0].type === 'tool') };
}

test.concurrent('jaws that met a hand on their way down rise again, open, once it has left', async () => {
  const { scene, lifting, switches, motions, robot } = await hinderedLift(() => true);
  expect(motions).toHaveLength(1);
  scene.hand = undefined;
  expect(await lifting).toBeInstanceOf(Disturbed);
  expect([scene.head.zMm, switches(), robot.job.state]).toEqual([30, [], 'running']);
});

test.concurrent('jaws that have closed wait, and lift when a person says that it is no hand', async () => {
  const { scene, lifting, switches, robot } = await hinderedLift(({ steps }) => steps[0].type === 'tool');
  expect(scene.head.zMm).toBe(20);
  await robot.inbox.post({ type: 'moved' });
  expect(await lifting).toBeUndefined();
  expect([scene.head.zMm, switches().length]).toEqual([30, 1]);
});

test.concurrent('a pause in mid-lift leaves the tool up, but moves nothing beside a hand', async () => {
  const paused = new Failure('paused', 'Paused.');
  const free = jobOver('sticks', { onMotion: () => free.pause.abort(paused) });
  await expect(free.robot.head.move('lift', LIFT)).rejects.toBe(paused);
  expect([free.motions.length, free.scene.head.zMm]).toEqual([2, 30]);

  const { pause, lifting, motions } = await hinderedLift(() => true);
  pause.abort(paused);
  expect([await lifting, motions.length]).toEqual([paused, 1]);
});

test('a hand is seen wherever on its way the bed may be; neither that nor skin on the screen is one', async () => {
  const at = (yMm) => ({ xMm: 110, yMm, zMm: 10.5 });
  const seen = (yMm, left, front, right, back) =>
    [
      [left, back],
      [right, back],
      [right, front],
      [left, front],
    ].map(tableToPicture({ widthPx: 960, heightPx: 720 }, profile, [110, yMm]));
  const bedAt = (yMm) => seen(yMm, -6, -6, 226, 226);
  const screen = seen(215, 80, 80, 140, 140);
  const clear = await picture(profile.look);
  const handIn = async (bytes, more) => {
    const [then, frame] = [clear, bytes].map((each) => ({ id: crypto.randomUUID(), bytes: each }));
    const table = { then: bedAt(215), via: [bedAt(200)], now: bedAt(130) };
    const request = { frame, clear: { frame: then, pxPerMm: 3.2, table, harmless: [], ...more } };
    return (await compare(request, async (each) => each.bytes)).hand;
  };
  const withPatch = async (bytes, corners) => {
    const svg = `<svg width="960" height="720"><polygon points="${corners.join(' ')}" fill="#d9a080"/></svg>`;
    return sharp(bytes)
      .composite([{ input: Buffer.from(svg) }])
      .toBuffer();
  };
  expect(await handIn(await picture(at(170)))).toBeUndefined();
  expect(await handIn(await picture(at(170), HAND), { screen })).toBeDefined();
  const photo = await withPatch(await picture(at(170)), seen(170, 85, 85, 135, 135));
  expect([!!(await handIn(photo)), await handIn(photo, { screen })]).toEqual([true, undefined]);

  const plank = (yMm) => seen(yMm, 10, 60, 50, 120);
  const [then, frame] = await Promise.all(
    [215, 170].map(async (yMm) => ({ id: `plank-${yMm}`, bytes: await withPatch(await picture(at(yMm)), plank(yMm)) })),
  );
  const table = { then: bedAt(215), via: [bedAt(200)], now: bedAt(130) };
  const request = { frame, clear: { frame: then, pxPerMm: 3.2, table, harmless: [] } };
  expect((await compare(request, async (each) => each.bytes)).hand).toBeUndefined();
});

test('a game of Gomoku that is resumed over a puzzle says so, and does not move', async () => {
  const { robot, motions } = jobOver('gomoku', { frame: { id: 'earlier' } });
  await expect(playGomoku(robot)).rejects.toMatchObject({
    code: 'table-changed',
    message: expect.stringContaining('unruly'),
  });
  expect(motions).toEqual([]);
});

test("a puzzle's grid is not taken for a board", async () => {
  const { robot } = jobOver('gomoku', { hasHead: false });
  expect(await new BoardWatch(robot, robot.lookout, robot.requests).glance()).toBeUndefined();
});

test('a job that keeps asking without progress pauses, and one that gets on does not', async () => {
  const { robot, entries } = jobOver('unruly', { hasHead: false });
  async function flicker(leftAt) {
    for (let round = 0; round < 1000; round++) {
      robot.noteLeft(leftAt(round));
      await robot.requests.ask({ instruction: `Tap ${round % 2}.` });
    }
  }
  await flicker((round) => 2000 - round);
  entries.length = 0;
  await expect(flicker((round) => 1001 + (round % 2))).rejects.toMatchObject({ code: 'no-progress' });
  expect(entries.length).toBeLessThanOrEqual(120);
});
