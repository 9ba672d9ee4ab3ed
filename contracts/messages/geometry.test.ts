import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pixelsToMillimetres } from '../rig/calibration.ts';
import { distance, fitHomography, isConvexClockwise, rectangle } from './geometry.ts';

const within = (min, max) => fc.double({ min, max, noNaN: true });

test('a homography is recovered from four points, and holds between them', () => {
  fc.assert(
    fc.property(within(-0.04, 0.04), within(-0.04, 0.04), within(0, 10), within(0, 10), (g, h, x, y) => {
      const truth = ([u, v]) => [(90 * u + 7 * v + 300) / (g * u + h * v + 1), (80 * v - 9 * u) / (g * u + h * v + 1)];
      const fitted = fitHomography(rectangle(10, 10), rectangle(10, 10).map(truth));
      expect(distance(fitted([x, y]), truth([x, y]))).toBeLessThan(1e-6);
    }),
  );
});

test('points on one line give no mapping', () => {
  const line = [0, 1, 2, 3].map((at) => [at, at]);
  expect(() => fitHomography(line, rectangle(1, 1))).toThrow('one line');
});

test('corners in the wrong order are noticed', () => {
  const [a, b, c, d] = rectangle(4, 3);
  expect(
    [
      [a, b, c, d],
      [a, d, c, b],
      [a, c, b, d],
    ].map(isConvexClockwise),
  ).toEqual([true, false, false]);
});

const calibration = {
  widthPx: 800,
  heightPx: 600,
  distortion: 0,
  points: rectangle(800, 600).map(([x, y]) => ({ pixel: [x, y], mm: [x / 4, 150 - y / 4] })),
};

test('a calibration holds at another resolution of the same shape, and at no other', () => {
  expect(
    distance(pixelsToMillimetres(calibration, { widthPx: 400, heightPx: 300 })([100, 100]), [50, 100]),
  ).toBeCloseTo(0);
  expect(() => pixelsToMillimetres(calibration, { widthPx: 1280, heightPx: 720 })).toThrow('calibrated for 800x600');
});
