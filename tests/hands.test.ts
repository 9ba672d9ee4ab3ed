// A job's eye and head, with the real broker and vision, and the simulator's pictures. The rig goes where it is told.
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Failure } from '../contracts/failure.ts';
import { MatchSettings } from '../contracts/gomoku/match.ts';
import { advanceJob } from '../contracts/job.ts';
import { setUpFor } from '../contracts/rig.ts';
import { Deal } from '../contracts/simulation.ts';
import { captureFrame, moveRig } from '../contracts/subjects.ts';
import { loadProfile } from '../services/hardware-bridge/profile.ts';
import { Eye } from '../services/planner/eye.ts';
import { playGomoku } from '../services/planner/gomoku/play-gomoku.ts';
import { BoardWatch } from '../services/planner/gomoku/board-watch.ts';
import { Disturbed, Head } from '../services/planner/head.ts';
import { Inbox } from '../services/planner/inbox.ts';
import { Odometer } from '../services/planner/odometer.ts';
import { Robot } from '../services/planner/robot.ts';
import { tableToPicture } from '../services/planner/table-mapping.ts';
import { storeFrame } from '../services/runtime/frames.ts';
import { openStorage } from '../services/runtime/storage.ts';
import shoot from '../services/simulator/camera/worker.ts';
import { Desktop } from '../services/simulator/phone/desktop.ts';
import { SimulatorSettings } from '../services/simulator/settings.ts';
import { World } from '../services/simulator/world.ts';
import { start as startSolver } from '../dist/services/solver/service.js';
import { compare } from '../services/vision/change/compare.ts';
import { start as startVision } from '../services/vision/service.ts';
import { connectBus, eventually, privateBroker } from './support/broker.ts';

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
  const world = new World(desktop, { cameraBumpDeg: 0 }, 1000, () => {});
  await world.deal(Deal.parse({ game: 'unruly', seed: 1 }));
  phone = await world.moment();
  await world.close();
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
