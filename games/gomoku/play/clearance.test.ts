import { expect, test } from 'vitest';
import { roomAt } from './clearance.ts';

test('a stone goes on its point where there is room', () => {
  expect(roomAt([0, 0], [[14, 0]], 12, 14)).toEqual({ at: [0, 0], gapMm: 2 });
});

test('it gives way to a neighbour that leans in', () => {
  const { at, gapMm } = roomAt([0, 0], [[12, 0]], 12, 14);
  expect(gapMm).toBeGreaterThanOrEqual(1.2);
  expect(Math.hypot(...at)).toBeLessThan(2);
});

test('it says so when two leave no room', () => {
  expect(
    roomAt(
      [0, 0],
      [
        [11, 0],
        [-11, 0],
      ],
      12,
      14,
    ).gapMm,
  ).toBeLessThan(0);
});
