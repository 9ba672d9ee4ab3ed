import sharp from 'sharp';
import type { PictureSize } from '../../../contracts/scene.ts';
import { type Random, seededRandom } from '../random.ts';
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

const TAKES = 3;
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

/**
 * Turns perfect renderings into what a cheap camera sends. It keeps a few takes of each row, with different grain, and
 * a row that has not changed shows another of them than in the picture before.
 */
export class Sensor {
  private readonly grain: Int8Array;
  /** For each run of rows. */
  private readonly gains: Int32Array[] = [];
  /** `exposed` has a bit for each take that is up to date. */
  private readonly rows: { pixels: Buffer; takes: Buffer[]; exposed: number; shown: number }[] = [];
  private readonly rgb: Buffer;
  private readonly random: Random;

  constructor(
    private readonly size: PictureSize,
    private readonly exposure: Omit<Exposure, 'blurPx'>,
  ) {
    this.rgb = Buffer.alloc(3 * size.widthPx * size.heightPx);
    this.random = seededRandom(exposure.seed);
    this.grain = new Int8Array(NOISE_SAMPLES + size.widthPx).map((_, at) =>
      Math.floor(exposure.noise * GRAIN[at % NOISE_SAMPLES]! + 0.5),
    );
  }

  /** One at a time, since each is encoded from the same memory. */
  shoot(pixels: Pixels): Promise<Buffer> {
    const { widthPx: width, heightPx: height } = this.size;
    const { rgb } = this;
    for (let y = 0; y < height; y++)
      rgb.set(this.takeOf(pixels.subarray(y * width, (y + 1) * width), y), 3 * y * width);
    // Optimised coding saves a few bytes, at more than twice the time.
    const jpeg = { quality: this.exposure.jpegQuality, optimiseCoding: false };
    return sharp(rgb, { raw: { width, height, channels: 3 } })
      .jpeg(jpeg)
      .toBuffer();
  }

  private takeOf(pixels: Pixels, y: number): Buffer {
    const bytes = Buffer.from(pixels.buffer, pixels.byteOffset, pixels.byteLength);
    const row = (this.rows[y] ??= { pixels: Buffer.alloc(bytes.length), takes: [], exposed: 0, shown: 0 });
    if (!row.pixels.equals(bytes)) {
      row.pixels.set(bytes);
      row.exposed = 0;
    }
    const chance = this.random.next();
    row.shown = (row.shown + 1 + Math.floor(chance * (TAKES - 1))) % TAKES;
    const take = (row.takes[row.shown] ??= Buffer.alloc(3 * pixels.length));
    if (row.exposed & (1 << row.shown)) return take;
    row.exposed |= 1 << row.shown;
    const gains = (this.gains[Math.floor(y / LIGHT_RUN_PX)] ??= meter(this.size, y, this.exposure));
    exposeRow(pixels, gains, this.grain.subarray(Math.floor(chance * NOISE_SAMPLES)), take);
    return take;
  }
}

/** One picture, of a rendering that it uses up. */
export function expose(pixels: Pixels, size: PictureSize, exposure: Exposure): Promise<Buffer> {
  blur(pixels, size.widthPx, exposure.blurPx);
  return new Sensor(size, exposure).shoot(pixels);
}

/** The gain of each channel, along a row. */
function meter({ widthPx, heightPx }: PictureSize, y: number, { light, tint }: Pick<Exposure, 'light' | 'tint'>) {
  const gains = new Int32Array(3 * Math.ceil(widthPx / LIGHT_RUN_PX));
  const v = (2 * y) / heightPx - 1;
  for (let at = 0; at < gains.length; at += 3) {
    const level = light((2 * at) / gains.length - 1, v) * 2 ** BITS;
    for (let channel = 0; channel < 3; channel++) gains[at + channel] = level * tint[channel]!;
  }
  return gains;
}

function exposeRow(row: Pixels, gains: Int32Array, specks: Int8Array, rgb: Buffer): void {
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
    rgb[3 * x] = toByte(red + speck);
    rgb[3 * x + 1] = toByte(green + speck);
    rgb[3 * x + 2] = toByte(blue + speck);
  }
}

const amplified = (level: number, gain: number) => (Math.imul(level & 255, gain) + (1 << (BITS - 1))) >> BITS;
const toByte = (level: number) => (level >>> 8 === 0 ? level : level < 0 ? 0 : 255);
