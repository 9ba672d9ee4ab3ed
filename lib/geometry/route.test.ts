import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathLength, shortRoute } from './route.ts';

const lengthOf = (route) => pathLength([[0, 0], ...route.map(({ at }) => at)]);

test('a route visits every stop once', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(20), fc.nat(20)), { maxLength: 40 }), (points) => {
      const route = shortRoute(
        [0, 0],
        points.map((at, index) => ({ at, index })),
      );
      expect(route.map(({ index }) => index).sort((a, b) => a - b)).toEqual([...points.keys()]);
    }),
  );
});

test('a full grid is covered within a twentieth of the shortest way', () => {
  const stops = Array.from({ length: 196 }, (_, index) => ({ at: [(index * 5) % 14, Math.floor(index / 14)] }));
  expect(lengthOf(shortRoute([0, 0], stops))).toBeLessThan(195 * 1.05);
});

test('a stop that the nearest-first rule would leave behind is taken on the way', () => {
  const stops = [1, 2.9, 6, 14, -1.2].map((x) => ({ at: [x, 0] }));
  expect(lengthOf(shortRoute([0, 0], stops))).toBeCloseTo(16.4);
});

test('once the time is up, the route so far is given, and it is whole', () => {
  const stops = [1, -2, 4, -9].map((x) => ({ at: [x, 0] }));
  const xs = (isLate) => shortRoute([0, 0], stops, isLate).map(({ at }) => at[0]);
  expect(xs(() => true)).toEqual([1, -2, 4, -9]);
  expect(xs()).toEqual([4, 1, -2, -9]);
});
