// Hands that reach in while the head is at work.
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Failure } from '../contracts/messages/failure.ts';
import { rectangle } from '../contracts/messages/geometry.ts';
import { tableToPicture } from '../lib/camera-model/table-mapping.ts';
import { Disturbed } from '../lib/head/head.ts';
import { compare } from '../services/vision/change/compare.ts';
import { eventually } from './support/broker.ts';
import { jobOver, picture, profile } from './support/phone-rig.ts';

const HAND = { fingertips: [120, 110], angle: Math.PI / 2, tone: 0.5 };
const GRIPPER = { tool: { type: 'gripper', touchZMm: 0.3, hoverZMm: 30 }, look: { xMm: 110, yMm: 212, zMm: 30 } };
const SHEET = { width: 1, height: 1, corners: rectangle(60, 60, 80, 120) };
const STROKE = [
  [0, 1],
  [1, 1],
];
const BLANK = { read: async () => 'blank', screenIn: () => undefined };

const LIFT = [
  { type: 'move', zMm: 20 },
  { type: 'tool', engaged: true },
  { type: 'move', zMm: 30 },
];

/** A job into whose view a hand comes once `isMoment` holds of a motion. */
function jobWithHand(isMoment, rig) {
  let hasCome = false;
  const job = jobOver('unruly', {
    rig,
    async onMotion(scene, motion) {
      if (hasCome || !isMoment(motion)) return;
      [hasCome, scene.hand] = [true, HAND];
      await eventually(() => expect(job.robot.lookout.seesHand).toBe(true));
    },
  });
  return { ...job, untilHeld: () => eventually(() => expect(job.robot.job.request?.need).toBe('clear-view')) };
}

/** A gripper that has met a hand, and waits. */
async function hinderedLift(isMoment) {
  const job = jobWithHand(isMoment, GRIPPER);
  job.robot.lookout.trust(await job.robot.eye.capture());
  const lifting = job.robot.head.move('lift', LIFT).catch((error) => error);
  await job.untilHeld();
  return { ...job, lifting, switches: () => job.motions.filter(({ steps }) => steps[0].type === 'tool') };
}

const slidesIn = (motions) => motions.flatMap(({ steps }) => steps.filter(({ type }) => type === 'slide'));

test.concurrent('a pen that meets a hand in a long stroke waits above the paper, and then draws the rest', async () => {
  const { robot, scene, motions, untilHeld } = jobWithHand((motion) => slidesIn([motion]).length > 0);
  await robot.look(BLANK);
  const drawing = robot.draw([STROKE], SHEET, 'a line');
  await untilHeld();
  expect([slidesIn(motions).length, scene.head.zMm]).toEqual([1, profile.tool.hoverZMm]);
  expect(scene.head.xMm).toBeLessThanOrEqual(104);
  scene.hand = undefined;
  await drawing;
  expect(slidesIn(motions).at(-1)).toMatchObject({ xMm: 140, yMm: 180 });
  expect(robot.job.request).toBeUndefined();
});

test.concurrent('a doubtful table is looked at from other places before the doubt stands', async () => {
  const { robot, scene } = jobOver('unruly');
  const places = [];
  async function read() {
    places.push(profile.look.yMm - scene.head.yMm);
    throw new Failure('unsure', 'Cannot be sure of one cell.');
  }
  await expect(robot.look({ ...BLANK, read })).rejects.toMatchObject({ code: 'unsure' });
  expect(places.map(Math.abs)).toEqual([0, 2, 4]);
});

test.concurrent('nothing is drawn out of reach, or on a table that a hand has changed since it was read', async () => {
  const { robot, scene, motions, untilHeld } = jobWithHand(({ purpose }) => purpose.includes('draw'));
  const readings = ['blank', 'scribbled'];
  await robot.look({ ...BLANK, read: async () => readings.shift() });
  await expect(robot.draw([STROKE, [[9, 0]]], SHEET, 'a line')).rejects.toMatchObject({ code: 'out-of-reach' });
  const drawing = robot.draw([STROKE], SHEET, 'a line').catch((error) => error);
  await untilHeld();
  scene.hand = undefined;
  expect([(await drawing).code, slidesIn(motions)]).toEqual(['table-changed', []]);
});

test.concurrent('with no gantry a person is asked to draw, and the next look waits for that', async () => {
  const { robot } = jobOver('unruly', { hasHead: false });
  const readings = ['blank', 'blank', 'blank', 'half a line', 'a line', 'a line'];
  const reader = { read: async () => readings.shift() };
  await robot.look(reader);
  await robot.draw([STROKE], { ...SHEET, corners: rectangle(20, 20, 100, 90) }, 'a line');
  expect(robot.job.request).toEqual({ instruction: 'Draw a line.', at: [480, 360] });
  expect((await robot.look(reader)).scene).toBe('a line');
  await expect(robot.record({ type: 'decided' })).rejects.toMatchObject({ code: 'invalid-message' });
});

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
  const free = jobOver('unruly', { rig: GRIPPER, onMotion: () => free.pause.abort(paused) });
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

test('a job that keeps asking without progress pauses, and one that gets on does not', async () => {
  const { robot, entries } = jobOver('unruly', { hasHead: false });
  async function flicker(leftAt) {
    for (let round = 0; round < 200; round++) {
      const gestures = Array(leftAt(round)).fill({ type: 'tap', x: 0, y: 0 });
      await robot.record({ type: 'decided', decision: { solution: [], gestures, anyOrder: true } });
      await robot.ask({ instruction: `Tap ${round % 2}.` });
    }
  }
  await flicker((round) => 200 - round);
  entries.length = 0;
  await expect(flicker((round) => 1 + (round % 2))).rejects.toMatchObject({ code: 'no-progress' });
  expect(entries.filter(({ type }) => type === 'asked').length).toBeLessThanOrEqual(120);
});
