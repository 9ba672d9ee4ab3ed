import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NOTHING_MEASURED } from '../../contracts/rig/measured.ts';
import { Machine } from './machine.ts';
import { loadMachineProfile } from './profile.ts';
import { planSteps } from './steps.ts';

const load = (profile, measured) => loadMachineProfile({ profile }, { ...NOTHING_MEASURED, ...measured });
const sim = load('simulator-still-bed');
const homed = { xMm: 100, yMm: 100, zMm: 20 };
const homeXy = { type: 'home', axes: 'xy' };
const homeZ = { type: 'home', axes: 'z' };
const plan = (steps, position = homed, profile = sim, more = {}) =>
  planSteps({ steps }, { position, ...more }, profile);

/** What the gantry is asked, leaving out the waits. */
async function calls(steps, position, profile = sim, { answers, ...more } = {}) {
  const made = [];
  const replies = { lift: true, position: { xMm: 50, yMm: 60, zMm: 70 }, ...answers };
  const record =
    (name) =>
    async (...args) => (made.push([name, ...args]), replies[name]);
  const gantry = new Proxy({}, { get: (_, name) => (name === 'firmware' ? { name: 'marlin' } : record(name)) });
  const machine = new Machine(gantry, profile);
  for (const { run } of plan(steps, position, profile, more).commands) await run(machine);
  return made.filter(([name]) => name !== 'settle' && name !== 'position');
}

test('a move passes exactly when it stays inside the travel and above the touch height', () => {
  const mm = fc.oneof(fc.double(), fc.integer({ min: -5, max: 225 }));
  fc.assert(
    fc.property(fc.constantFrom('xMm', 'yMm', 'zMm'), mm, (axis, value) => {
      const planned = () =>
        plan([
          { type: 'move', xMm: 50 },
          { type: 'move', [axis]: value },
        ]);
      const [low, high] = axis === 'zMm' ? [7.5, 100] : [0, 220];
      if (value >= low && value <= high) expect(planned().at[axis] + 0).toBe(value + 0);
      else expect(planned).toThrow('The motion is refused');
    }),
  );
});

test('whatever is asked, the tool travels only at its hover height or above', async () => {
  const place = fc.record(
    {
      xMm: fc.integer({ min: 0, max: 220 }),
      yMm: fc.integer({ min: 0, max: 220 }),
      zMm: fc.integer({ min: 8, max: 14 }),
    },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.asyncProperty(fc.array(place), async (places) => {
      let height = 7.5;
      for (const [, target] of await calls(
        places.map((to) => ({ type: 'move', ...to })),
        { ...homed, zMm: height },
      )) {
        if ('zMm' in target) expect(Object.keys(target)).toEqual(['zMm']);
        else expect(height).toBeGreaterThanOrEqual(10.5);
        height = target.zMm ?? height;
      }
    }),
  );
});

test('each tool and object has its own floor, and one that was never taught has none below the hover', () => {
  const taught = load('simulator-still-bed', {
    touchHeights: { stylus: { screen: 9, stone: 4 }, suction: { screen: 1 } },
  });
  const lower = (zMm, object) => () =>
    planSteps({ steps: [{ type: 'move', zMm }], object }, { position: homed }, taught);
  expect(lower(9)).not.toThrow();
  expect(lower(8.9)).toThrow('Z 8.9 mm is below');
  expect(lower(4, 'stone')).not.toThrow();
  expect(lower(11.9, 'stick')).toThrow('12 mm');
});

test('a tap that is cut short may have left the tool down, even once the lift is queued', () => {
  const tap = [{ xMm: 50 }, { zMm: 7.5 }, { zMm: 10.5 }].map((target) => ({ type: 'move', ...target }));
  expect(plan(tap).commands.map(({ lowestZMm }) => lowestZMm)).toEqual([20, 7.5, 7.5]);
});

describe('homing', () => {
  test('comes before any motion', () => {
    for (const step of [
      { type: 'move', xMm: 50 },
      { type: 'jog', zMm: 1 },
    ]) {
      expect(() => plan([step], {})).toThrow('homed first');
      expect(() => plan([homeXy, step], {})).toThrow('homed first');
    }
    expect(() => plan([{ type: 'set-position', xMm: 0, yMm: 0 }], {})).toThrow('X is homed by switches');
  });

  test('lifts first, and lowers Z only over the bare spot', async () => {
    const toSpot = ['moveTo', { xMm: 5, yMm: 5 }, 120];
    const down = [['home', 'z'], ['moveTo', { zMm: 15 }, 20], toSpot];
    expect(await calls([homeXy, homeZ], {})).toEqual([['lift', 15, 20], ['home', 'xy'], toSpot, ...down]);
    expect(await calls([homeZ], homed)).toEqual([toSpot, ...down]);
    expect(() => plan([homeZ], {})).toThrow('bare spot');
  });

  test.each([
    ['the profile asks for it', load('ender-3'), {}],
    ['the firmware has a bed probe', sim, { homesZOverBed: true }],
    [
      'its spot is next to the play area',
      load('simulator-still-bed', { playArea: { xMm: [12, 99], yMm: [0, 99] } }),
      {},
    ],
  ])('of Z waits for the word that the bed is empty when %s', (_name, profile, more) => {
    expect(() => plan([homeXy, homeZ], {}, profile, more)).toThrow(
      expect.objectContaining({ remedy: [{ action: 'home-empty-bed' }] }),
    );
    expect(plan([homeXy, { ...homeZ, bedIsEmpty: true }], {}, profile, more).at.zMm).toBe(profile.homing.liftMm);
  });

  test('after a stop lifts, and homes X and Y alone', async () => {
    expect((await calls([homeXy], { zMm: 7.5 })).slice(0, 2)).toEqual([
      ['moveTo', { zMm: 15 }, 20],
      ['home', 'xy'],
    ]);
    expect(plan([homeXy], { zMm: 7.5 }).at).toEqual({ xMm: 5, yMm: 5, zMm: 15 });
  });

  test.each([
    [undefined, [15]],
    [10.5, [4.5]],
    [15, []],
  ])('from an unknown height of at least %s lifts by %j', async (zAtLeastMm, lifts) => {
    const made = await calls([homeXy], {}, sim, { zAtLeastMm });
    expect(made.filter(([name]) => name === 'lift').map(([, mm]) => mm)).toEqual(lifts);
  });

  test('does not drag a tool that the firmware will not lift, unless the bed is empty', async () => {
    const stubborn = { answers: { lift: false } };
    await expect(calls([homeXy], {}, sim, stubborn)).rejects.toMatchObject({ code: 'confirm-homing' });
    expect(await calls([{ ...homeXy, bedIsEmpty: true }], {}, sim, stubborn)).toContainEqual(['home', 'xy']);
  });

  test("by hand, or by a firmware that counts from elsewhere, shifts the firmware's coordinates", async () => {
    const move = { type: 'move', xMm: 10, yMm: 20, zMm: 18 };
    const byHand = await calls([{ type: 'set-position', xMm: 0, yMm: 0, zMm: 0 }, move], {}, load('pi-frame'));
    expect(byHand.map(([, target]) => target)).toEqual([{ zMm: 88 }, { xMm: 60, yMm: 80 }]);
    const grbl = { ...sim, homing: { ...sim.homing, originMm: { xMm: -200, yMm: -300, zMm: -50 } } };
    expect((await calls([move], homed, grbl)).map(([, target]) => target)).toEqual([
      { xMm: -190, yMm: -280 },
      { zMm: -32 },
    ]);
  });
});

describe('a jog', () => {
  const jog = (by, from, profile) => plan([{ type: 'jog', ...by }], from, profile).at;

  test('passes the floor only in fine steps, and never the travel', () => {
    expect(jog({ zMm: -10 }, homed).zMm).toBe(10);
    expect(() => jog({ zMm: -10 }, { ...homed, zMm: 10 })).toThrow('at most 1 mm');
    expect(jog({ zMm: -1 }, { ...homed, zMm: 1 }).zMm).toBe(0);
    expect(() => jog({ zMm: -0.1 }, { ...homed, zMm: 0 })).toThrow('outside the travel');
    expect(() => jog({ xMm: 121 }, homed)).toThrow('outside the travel');
  });

  test('lifts the tool before any but a fine move', () => {
    expect(jog({ xMm: 1 }, { ...homed, zMm: 0 })).toEqual({ ...homed, xMm: 101, zMm: 0 });
    expect(jog({ xMm: 10 }, { ...homed, zMm: 0 })).toEqual({ ...homed, xMm: 110, zMm: 10.5 });
  });

  test('may look for the table below a height that was set by hand', () => {
    expect(jog({ zMm: -1 }, { ...homed, zMm: 0 }, load('pi-frame')).zMm).toBe(-1);
  });

  test('may be short and blind on a rig without switches', async () => {
    expect(await calls([{ type: 'jog', yMm: -10 }], {}, load('pi-frame'))).toEqual([
      ['moveBy', { xMm: 0, yMm: -10 }, 13],
    ]);
    expect(() => jog({ yMm: -11 }, {}, load('pi-frame'))).toThrow('at most 10 mm');
  });
});

describe('tools', () => {
  const withTool = (tool) => ({ ...sim, tool: { hoverZMm: 10.5, settleMs: 300, ...tool } });
  const wrist = { set: 'M280 P1 S{value}', degrees: [-90, 90], values: [170, 10], settleMs: 200 };
  const gripper = withTool({ type: 'gripper', close: 'M280 P0 S20', open: 'M280 P0 S70', wrist });

  test('a servo stands in for Z', async () => {
    const steps = [homeZ, { type: 'set-position', xMm: 0, yMm: 0 }, { type: 'move', zMm: 0 }, { type: 'move', xMm: 9 }];
    expect((await calls(steps, {}, load('grbl-plotter'))).filter(([name]) => name !== 'dwell')).toEqual([
      ['perform', 'M5'],
      ['perform', 'M3 S90'],
      ['perform', 'M5'],
      ['moveTo', { xMm: 59, yMm: 60 }, 60],
    ]);
  });

  test('a pump and a gripper are given time to work', async () => {
    expect(await calls([{ type: 'tool', engaged: true }], {}, load('pi-frame'))).toEqual([
      ['perform', { pin: 26, duty: 0.6, hertz: 50 }],
      ['dwell', 500],
    ]);
    expect(
      await calls(
        [
          { type: 'wrist', degrees: 45 },
          { type: 'tool', engaged: false },
        ],
        homed,
        gripper,
      ),
    ).toEqual([
      ['perform', 'M280 P1 S50.0'],
      ['dwell', 200],
      ['perform', 'M280 P0 S70'],
      ['dwell', 300],
    ]);
  });

  test('what a tool cannot do is refused', () => {
    expect(() => plan([{ type: 'tool', engaged: true }])).toThrow('A stylus has nothing');
    expect(() => plan([{ type: 'wrist', degrees: 0 }])).toThrow('no wrist');
    expect(() => plan([{ type: 'wrist', degrees: 91 }], homed, gripper)).toThrow('from -90 to 90');
  });
});

test('a stylus slides only within the travel, in a motion that lowers it and lifts it again', async () => {
  const [down, up] = [7.5, 10.5].map((zMm) => ({ type: 'move', zMm }));
  const slide = { type: 'slide', xMm: 120, yMm: 100 };
  expect((await calls([down, slide, up], homed)).map(([, target]) => target)).toEqual([
    { zMm: 7.5 },
    { xMm: 120, yMm: 100 },
    { zMm: 10.5 },
  ]);
  expect(() => plan([down, slide])).toThrow('end with the tool up');
  expect(() => plan([down, { ...slide, xMm: 221 }, up])).toThrow('outside');
  expect(() => plan([slide], homed, { ...sim, tool: { ...sim.tool, type: 'suction' } })).toThrow('Only a stylus');
});

test('a move aslant overlaps Z with its travel only above the hover height, and keeps to both speeds', async () => {
  const aslant = (zMm) => ({ type: 'move', xMm: 220, zMm, aslant: true });
  const across = (zMm) => ({ xMm: 220, yMm: 100, zMm });
  expect(await calls([aslant(50.5)], { ...homed, zMm: 7.5 })).toEqual([
    ['moveTo', { zMm: 10.5 }, 20],
    ['moveTo', across(50.5), Math.hypot(120, 40) / 2],
  ]);
  expect(await calls([aslant(8)], homed)).toEqual([
    ['moveTo', across(10.5), Math.hypot(120, 9.5)],
    ['moveTo', { zMm: 8 }, 20],
  ]);
});
