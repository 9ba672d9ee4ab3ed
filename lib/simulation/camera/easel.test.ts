import sharp from 'sharp';
import { expect, test } from 'vitest';
import { rotate } from '../../../contracts/messages/geometry.ts';
import { seededRandom } from '../../geometry/random.ts';
import { Easel } from './easel.ts';
import { Lens } from './lens.ts';
import { pack } from './pixels.ts';
import { render } from './render.ts';
import { BLACK, box } from './scenery.ts';
import { Sensor } from './sensor.ts';

const WHITE = [255, 255, 255];
const [widthPx, heightPx] = [160, 120];
const mounting = { target: [0, 0], heightMm: 200, tiltDeg: 30, bearingDeg: 20, rollDeg: 5 };
const PLAIN = { light: () => 1, tint: [1, 1, 1], blurPx: 0, noise: 0, jpegQuality: 95, seed: 1 };
const lens = new Lens({ widthPx, heightPx, ...mounting, fieldDeg: 40, distortion: 0.05 });

test('a slab covers the pixels whose rays meet it, and no others', () => {
  const { between } = seededRandom(1);
  for (let round = 0; round < 20; round++) {
    const [centre, angle] = [[between(-60, 60), between(-60, 60)], between(0, 3)];
    const slab = box(centre, 10, between(5, 250), between(5, 100), WHITE, { angle });
    const wrong = render(lens, [slab], BLACK).filter((pixel, at) => {
      const [x, y] = lens.pointAt([(at % widthPx) + 0.5, Math.floor(at / widthPx) + 0.5], slab.zMm);
      const [u, v] = rotate([x - centre[0], y - centre[1]], -angle);
      const outsideMm = Math.max(Math.abs(u) - slab.widthMm / 2, Math.abs(v) - slab.heightMm / 2);
      return Math.abs(outsideMm) > 1 && pixel !== pack(outsideMm < 0 ? WHITE : BLACK);
    });
    expect(wrong).toHaveLength(0);
  }
});

test.each([0.6, 1.4])('a blur of %d px spreads a line that far', (sigmaPx) => {
  const pixels = Int32Array.from({ length: 21 * 5 }, (_, at) => pack(at % 21 === 10 ? WHITE : BLACK));
  const rgb = new Sensor({ widthPx: 21, heightPx: 5 }, { ...PLAIN, blurPx: sigmaPx }).develop(pixels);
  const reds = rgb.subarray(3 * 42, 3 * 63).filter((_, at) => at % 3 === 0);
  const variance = reds.reduce((sum, red, x) => sum + (red / 255) * (x - 10) ** 2, 0);
  // The faintest tails are lost to 8 bits.
  expect(Math.sqrt(variance) / sigmaPx).toBeCloseTo(1, 1);
});

test('a picture is the same whatever was painted before it', () => {
  const paint = (easel, xs) =>
    easel
      .paint(
        xs.map((x, zMm) => box([x, 9 * zMm], zMm, 30, 30, [90 * zMm, 200, 0])),
        [1, 2],
      )
      .join();
  const used = new Easel(lens, BLACK);
  for (const xs of [[0, 0, 0], [0, 0, 0], [0, 0, 20], [0, 20, 20], [20, 20, 20], [20], [20, 0, -30], [20, 0]]) {
    expect(paint(used, xs) === paint(new Easel(lens, BLACK), xs)).toBe(true);
  }
});

test('a change in any row of a texture shows', () => {
  const screen = (lit) => {
    const rgba = new Uint8Array(4 * 8 * 20).fill(255).fill(0, 32 * lit, 32 * lit + 3);
    return [box([5, -8], 1, 40, 90, { width: 8, height: 20, rgba }, { angle: 0.4 })];
  };
  const used = new Easel(lens, BLACK);
  for (const lit of [0, 1, 7, 8, 19, 18, 18]) {
    expect(used.paint(screen(lit), [1, 2]).join() === new Easel(lens, BLACK).paint(screen(lit), [1, 2]).join()).toBe(
      true,
    );
  }
});

test('light and tint scale each channel, up to white', () => {
  const exposure = { ...PLAIN, light: (u) => (u < 0 ? 0.5 : 2), tint: [1, 0.5, 1.5] };
  const rgb = new Sensor({ widthPx: 8, heightPx: 1 }, exposure).develop(new Int32Array(8).fill(pack([100, 80, 120])));
  expect([...rgb.subarray(9, 15)]).toEqual([50, 20, 90, 200, 80, 255]);
});

test('each picture has other grain, as strong as the exposure says', async () => {
  const sensor = new Sensor(lens.spec, { ...PLAIN, noise: 3 });
  const shoot = async (level) => {
    const jpeg = await sensor.shoot(new Int32Array(widthPx * heightPx).fill(pack([level, level, level])));
    return [...(await sharp(jpeg).greyscale().raw().toBuffer())];
  };
  const rms = (a, b) => Math.sqrt(a.reduce((sum, level, at) => sum + (level - b[at]) ** 2, 0) / a.length);
  let before = await shoot(100);
  for (let round = 0; round < 6; round++) {
    const now = await shoot(100);
    expect(rms(now, before) / (3 * Math.SQRT2)).toBeCloseTo(1, 0);
    before = now;
  }
  expect(rms(await shoot(160), before)).toBeCloseTo(60, 0);
});
