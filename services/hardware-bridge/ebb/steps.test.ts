import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EbbMotors } from '../../../contracts/rig/devices.ts';
import { Glide, poseAt, SLICE_MS, stepsAt } from './steps.ts';

const AXIDRAW = EbbMotors.parse({});
const mm = fc.integer({ min: -300_000, max: 300_000 }).map((microns) => microns / 1000);
const place = fc.record({ xMm: mm, yMm: mm, zMm: fc.constant(0) });
const motors = fc.boolean().map((oneBelt) => ({ ...AXIDRAW, oneBelt }));
const onX = (xMm) => ({ xMm, yMm: 0, zMm: 0 });

function numbersOf(glide, most = Infinity) {
  const slices = [];
  for (let slice; slices.length < most && !(slice = glide.next()).done;)
    slices.push(slice.value.split(',').slice(1).map(Number));
  return slices;
}

const speedsOf = (slices) => [0, ...slices.map(([ms, steps]) => (1000 * steps) / 80 / ms), 0];

function expectGentle(speeds) {
  const jumps = speeds.slice(1).map((speed, index) => Math.abs(speed - speeds[index]));
  expect(Math.max(...jumps)).toBeLessThanOrEqual((AXIDRAW.mmPerS2 * SLICE_MS) / 1000 + 1);
}

test("an inch to the right, and one towards the person, are the steps of an AxiDraw's own X and Y", () => {
  expect(stepsAt({ xMm: 25.4, yMm: 0, zMm: 0 }, AXIDRAW)).toEqual([2032, 2032]);
  expect(stepsAt({ xMm: 0, yMm: -25.4, zMm: 0 }, AXIDRAW)).toEqual([2032, -2032]);
});

test('the slices of a move end within a step of its target, at rates that the board takes', () => {
  fc.assert(
    fc.property(place, place, fc.integer({ min: 20, max: 1000 }), motors, (from, to, speed, settings) => {
      const slices = numbersOf(new Glide(from, to, speed, settings));
      const steps = stepsAt(from, settings).map((start, motor) => slices.reduce((sum, s) => sum + s[motor + 1], start));
      const end = poseAt(steps, settings);
      expect(Math.hypot(end.xMm - to.xMm, end.yMm - to.yMm)).toBeLessThan(1 / 80);
      const isTaken = ([ms, ...made]) => ms >= 1 && ms <= SLICE_MS && made.every((n) => Math.abs(n) <= 25 * ms);
      expect(slices.filter((slice) => !isTaken(slice))).toEqual([]);
    }),
  );
});

test('a move begins and ends slowly, and its speed changes no faster than the profile allows', () => {
  const speeds = speedsOf(numbersOf(new Glide(onX(0), onX(90), 100, AXIDRAW)));
  expect(Math.max(...speeds)).toBeCloseTo(100, -1);
  expectGentle(speeds);
});

test('a move that is made longer at any moment is as gentle, and ends on its new target', () => {
  const length = fc.integer({ min: 50, max: 6000 }).map((hundredths) => hundredths / 100);
  fc.assert(
    fc.property(length, length, fc.nat(30), (firstMm, moreMm, sent) => {
      const glide = new Glide(onX(0), onX(firstMm), 100, AXIDRAW);
      const slices = numbersOf(glide, sent);
      expect(glide.goOnTo(onX(firstMm + moreMm), 100)).toBe(true);
      slices.push(...numbersOf(glide));
      expect(slices.reduce((sum, [, steps]) => sum + steps, 0)).toBe(stepsAt(onX(firstMm + moreMm), AXIDRAW)[0]);
      expectGentle(speedsOf(slices));
    }),
  );
});

test('a move that is made longer in time does not slow down on the way', () => {
  const glide = new Glide(onX(0), onX(45), 100, AXIDRAW);
  const slices = numbersOf(glide, 10);
  glide.goOnTo(onX(90), 100);
  const msOf = (all) => all.reduce((sum, [ms]) => sum + ms, 0);
  expect(msOf([...slices, ...numbersOf(glide)])).toBe(msOf(numbersOf(new Glide(onX(0), onX(90), 100, AXIDRAW))));
});

test.for([
  ['a slight bend', { ...onX(90), yMm: 0.2 }, 100],
  ['the way back', onX(10), 100],
  ['another speed', onX(90), 40],
])('the head comes to rest before %s', ([, to, speed]) => {
  expect(new Glide(onX(0), onX(45), 100, AXIDRAW).goOnTo(to, speed)).toBe(false);
});
