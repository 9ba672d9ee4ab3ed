import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EbbMotors } from '../../../contracts/rig/devices.ts';
import { poseAt, SLICE_MS, slicesOfMove, stepsAt } from './steps.ts';

const AXIDRAW = EbbMotors.parse({});
const mm = fc.integer({ min: -300_000, max: 300_000 }).map((microns) => microns / 1000);
const place = fc.record({ xMm: mm, yMm: mm, zMm: fc.constant(0) });
const motors = fc.boolean().map((oneBelt) => ({ ...AXIDRAW, oneBelt }));
const numbersOf = (slices) => [...slices].map((line) => line.split(',').slice(1).map(Number));

test("an inch to the right, and one towards the person, are the steps of an AxiDraw's own X and Y", () => {
  expect(stepsAt({ xMm: 25.4, yMm: 0, zMm: 0 }, AXIDRAW)).toEqual([2032, 2032]);
  expect(stepsAt({ xMm: 0, yMm: -25.4, zMm: 0 }, AXIDRAW)).toEqual([2032, -2032]);
});

test('the slices of a move end within a step of its target, at rates that the board takes', () => {
  fc.assert(
    fc.property(place, place, fc.integer({ min: 20, max: 1000 }), motors, (from, to, speed, settings) => {
      const slices = numbersOf(slicesOfMove(from, to, speed, settings));
      const steps = stepsAt(from, settings).map((start, motor) => slices.reduce((sum, s) => sum + s[motor + 1], start));
      const end = poseAt(steps, settings);
      expect(Math.hypot(end.xMm - to.xMm, end.yMm - to.yMm)).toBeLessThan(1 / 80);
      const isTaken = ([ms, ...made]) => ms >= 1 && ms <= SLICE_MS && made.every((n) => Math.abs(n) <= 25 * ms);
      expect(slices.filter((slice) => !isTaken(slice))).toEqual([]);
    }),
  );
});

test('a move begins and ends slowly, and its speed changes no faster than the profile allows', () => {
  const slices = numbersOf(slicesOfMove({ xMm: 0, yMm: 0, zMm: 0 }, { xMm: 90, yMm: 0, zMm: 0 }, 100, AXIDRAW));
  const speeds = [0, ...slices.map(([ms, steps]) => (1000 * steps) / 80 / ms), 0];
  const jumps = speeds.slice(1).map((speed, index) => Math.abs(speed - speeds[index]));
  expect(Math.max(...speeds)).toBeCloseTo(100, -1);
  expect(Math.max(...jumps)).toBeLessThanOrEqual((AXIDRAW.mmPerS2 * SLICE_MS) / 1000 + 1);
});
