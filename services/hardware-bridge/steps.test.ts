import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadProfile } from './profile.ts';
import { planSteps } from './steps.ts';

const profile = loadProfile({ profile: 'simulator-still-bed' });
const homed = { xMm: 100, yMm: 100, zMm: 20 };

async function calls(steps, start, zAtLeastMm) {
  const made = [];
  const gantry = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args) =>
          made.push([name, ...args]),
    },
  );
  for (const { run } of planSteps(steps, start, profile, zAtLeastMm).commands) await run(gantry);
  return made;
}

test('a move passes exactly when it stays inside the travel', () => {
  const mm = fc.oneof(fc.double(), fc.integer({ min: -5, max: 225 }));
  fc.assert(
    fc.property(fc.constantFrom('xMm', 'yMm', 'zMm'), mm, (axis, value) => {
      const plan = () =>
        planSteps(
          [
            { type: 'move', xMm: 50 },
            { type: 'move', [axis]: value },
          ],
          homed,
          profile,
        );
      if (value >= profile.travel[axis][0] && value <= profile.travel[axis][1]) expect(plan().end[axis]).toBe(value);
      else expect(plan).toThrow('outside the travel');
    }),
  );
});

test('nothing moves before every axis is homed', () => {
  expect(() => planSteps([{ type: 'move', xMm: 50 }], {}, profile)).toThrow('homed first');
  expect(() =>
    planSteps(
      [
        { type: 'home', axes: 'xy' },
        { type: 'move', xMm: 50 },
      ],
      {},
      profile,
    ),
  ).toThrow('homed first');
});

test('homing lifts first, and lowers Z only over the bare spot', async () => {
  expect(
    await calls(
      [
        { type: 'home', axes: 'xy' },
        { type: 'home', axes: 'z' },
      ],
      {},
    ),
  ).toEqual([
    ['lift', 15, 20],
    ['settle'],
    ['home', 'xy'],
    ['moveTo', { xMm: 5, yMm: 5 }, 120],
    ['home', 'z'],
    ['moveTo', { zMm: 15 }, 20],
  ]);
  expect(() => planSteps([{ type: 'home', axes: 'z' }], homed, profile)).toThrow('bare spot');
});

test.each([
  ['on the screen', { ...homed, zMm: 7.5 }, undefined, [7.5]],
  ['near the top', { ...homed, zMm: 96 }, undefined, []],
  ['after a halt between taps', {}, 10.5, [4.5]],
  ['after a halt that came once it was lifted', {}, 15, []],
])('homing %s lifts no more than is needed', async (_name, start, zAtLeastMm, lifts) => {
  const made = await calls([{ type: 'home', axes: 'xy' }], start, zAtLeastMm);
  expect(made.filter(([name]) => name === 'lift').map(([, mm]) => mm)).toEqual(lifts);
});

test('a tap that is cut short may have left the tool down, even once the lift is queued', () => {
  const tap = [{ xMm: 50 }, { zMm: 7.5 }, { zMm: 10.5 }].map((target) => ({ type: 'move', ...target }));
  expect(planSteps(tap, homed, profile).commands.map(({ lowestZMm }) => lowestZMm)).toEqual([20, 7.5, 7.5]);
});
