import sharp from 'sharp';
import type { PictureSize } from '../../../contracts/scene.ts';
import { seededRandom } from '../random.ts';
import { blur, type Pixels } from './pixels.ts';

export interface Exposure {
  /** The light at a place in the picture, where both coordinates run from -1 to 1. */
  light: (u: number, v: number) => number;
  tint: [number, number, number];
  blurPx: number;
  /** The standard deviation, in levels of 255. */
  noise: number;
  jpegQuality: number;
  seed: number;
}

const NOISE_SAMPLES = 65_536;
/** Light changes slowly, so it is worked out once for a square of this many pixels a side. */
const LIGHT_RUN_PX = 4;
/** Gains are whole numbers, in units of 2 to the minus this. */
const BITS = 12;

/** With a standard deviation of 1. Each row of a picture starts somewhere else in it. */
const GRAIN = (() => {
  const { next } = seededRandom(1);
  return Float32Array.from({ length: NOISE_SAMPLES }, () => 2 * (next() + next() + next() - 1.5));
})();

/** Turns a perfect rendering, which it uses up, into what a cheap camera sends. */
export function expose(pixels: Pixels, size: PictureSize, exposure: Exposure): Promise<Buffer> {
  const { widthPx: width, heightPx: height } = size;
  blur(pixels, width, exposure.blurPx);

  const random = seededRandom(exposure.seed);
  const grain = new Int8Array(NOISE_SAMPLES + width);
  for (let at = 0; at < grain.length; at++) grain[at] = Math.floor(exposure.noise * GRAIN[at % NOISE_SAMPLES]! + 0.5);
  const gains = new Int32Array(3 * Math.ceil(width / LIGHT_RUN_PX));
  // Three bytes are written for each four that have been read, so the same memory serves.
  const rgb = new DataView(pixels.buffer);
  for (let y = 0; y < height; y++) {
    if (y % LIGHT_RUN_PX === 0) meter(gains, (2 * y) / height - 1, exposure);
    const specks = grain.subarray(Math.floor(random.next() * NOISE_SAMPLES));
    exposeRow(pixels.subarray(y * width, (y + 1) * width), gains, specks, rgb, 3 * y * width);
  }
  // Optimised coding saves a few bytes, at more than twice the time.
  const jpeg = { quality: exposure.jpegQuality, optimiseCoding: false };
  return sharp(new Uint8Array(pixels.buffer, 0, 3 * pixels.length), { raw: { width, height, channels: 3 } })
    .jpeg(jpeg)
    .toBuffer();
}

/** The gain of each channel, along a row. */
function meter(gains: Int32Array, v: number, { light, tint }: Exposure): void {
  for (let at = 0; at < gains.length; at += 3) {
    const level = light((2 * at) / gains.length - 1, v) * 2 ** BITS;
    for (let channel = 0; channel < 3; channel++) gains[at + channel] = level * tint[channel]!;
  }
}

function exposeRow(row: Pixels, gains: Int32Array, specks: Int8Array, rgb: DataView, start: number): void {
  let last = 0;
  let red = 0;
  let green = 0;
  let blue = 0;
  for (let x = 0; x < row.length; x++) {
    const pixel = row[x]!;
    if (x % LIGHT_RUN_PX === 0 || pixel !== last) {
      const gain = 3 * ((x / LIGHT_RUN_PX) | 0);
      red = amplified(pixel, gains[gain]!);
      green = amplified(pixel >> 8, gains[gain + 1]!);
      blue = amplified(pixel >> 16, gains[gain + 2]!);
      last = pixel;
    }
    const speck = specks[x]!;
    rgb.setInt32(
      start + 3 * x,
      toByte(red + speck) | (toByte(green + speck) << 8) | (toByte(blue + speck) << 16),
      true,
    );
  }
}

const amplified = (level: number, gain: number) => (Math.imul(level & 255, gain) + (1 << (BITS - 1))) >> BITS;
const toByte = (level: number) => (level >>> 8 === 0 ? level : level < 0 ? 0 : 255);
