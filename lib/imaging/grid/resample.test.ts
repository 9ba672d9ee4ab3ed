import { expect, test } from 'vitest';
import { seededRandom } from '../../geometry/random.ts';
import { colourAt } from '../pixels.ts';
import { resample } from './resample.ts';

const random = seededRandom(1);
const source = {
  width: 21,
  height: 13,
  rgb: Buffer.from(Array.from({ length: 3 * 21 * 13 }, () => random.between(0, 256))),
};

test('each pixel is the blend of the four round its place, and grey beyond the edge', () => {
  const toSource = (x, y) => [0.9 * x - 0.3 * y + 1, 0.2 * x + 0.7 * y - 3];
  const rgb = resample(source, 32, 24, toSource);
  const counts = { within: 0, beyond: 0 };
  for (let at = 0; at < 32 * 24; at++) {
    const [x, y] = toSource((at % 32) + 0.5, Math.floor(at / 32) + 0.5);
    const [wanted, got] = [colourAt(source, [x, y]), [...rgb.subarray(3 * at, 3 * at + 3)]];
    if (!Number.isNaN(wanted[0])) {
      counts.within++;
      got.forEach((level, channel) => expect(Math.abs(level - wanted[channel])).toBeLessThan(3));
    } else if (Math.min(x, y, 21 - x, 13 - y) < -0.6) {
      counts.beyond++;
      expect(got).toEqual([128, 128, 128]);
    }
  }
  expect(Math.min(counts.within, counts.beyond)).toBeGreaterThan(200);
});

test('a source of one pixel, or a place beyond the horizon, is no error', () => {
  const dot = { width: 1, height: 1, rgb: Buffer.alloc(3) };
  expect(new Set(resample(dot, 8, 8, (x, y) => [x / 8, y / 8]))).toEqual(new Set([128]));
  expect(new Set(resample(source, 8, 8, () => [1e12, -Infinity]))).toEqual(new Set([128]));
});
