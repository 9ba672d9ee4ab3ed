import sharp from 'sharp';
import { clamp } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import { type Random, seededRandom } from '../../geometry/random.ts';
import { PixelCore, type Pixels } from './pixels.ts';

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
const UNIT_GAIN = 4096;
const MOST_GAIN = 32_767;
/** The most that one pass over a pixel and its neighbours can add to a blur's variance, and stay bell-shaped. */
const VARIANCE_PER_PASS = 0.5;

/** With a standard deviation of 1. Each row of each picture starts somewhere else in it. */
const GRAIN = (() => {
  const { next } = seededRandom(1);
  return Float32Array.from({ length: NOISE_SAMPLES }, () => 2 * (next() + next() + next() - 1.5));
})();

/** Turns perfect renderings into what a cheap camera sends. */
export class Sensor {
  private readonly core = new PixelCore();
  private readonly addresses: Record<'sharp' | 'blurred' | 'spareRow' | 'rgb' | 'grain', number> & { gains: number[] };
  private readonly random: Random;

  constructor(
    private readonly size: PictureSize,
    private readonly exposure: Exposure,
  ) {
    const { core } = this;
    const { widthPx, heightPx } = size;
    this.random = seededRandom(exposure.seed);
    // All channels of a pixel get the same speck.
    const grain = new Int32Array(NOISE_SAMPLES + widthPx).map(
      (_, at) => 0x010101 * (Math.round(exposure.noise * GRAIN[at % NOISE_SAMPLES]!) & 255),
    );
    this.addresses = {
      sharp: core.reserve(4 * widthPx * heightPx),
      blurred: core.reserve(4 * widthPx * heightPx),
      spareRow: core.reserve(4 * (widthPx + 2)),
      rgb: core.reserve(3 * widthPx * heightPx),
      grain: core.keep(grain),
      gains: Array.from({ length: Math.ceil(heightPx / LIGHT_RUN_PX) }, (_, run) =>
        core.keep(meter(size, run * LIGHT_RUN_PX, exposure)),
      ),
    };
  }

  /** One at a time, since each is encoded from the same memory. */
  shoot(pixels: Pixels): Promise<Buffer> {
    const { widthPx: width, heightPx: height } = this.size;
    // Optimised coding saves a few bytes, at more than twice the time.
    const jpeg = { quality: this.exposure.jpegQuality, optimiseCoding: false };
    return sharp(this.develop(pixels), { raw: { width, height, channels: 3 } })
      .jpeg(jpeg)
      .toBuffer();
  }

  /** Blurred, lit and noisy, with three bytes for each pixel. */
  develop(pixels: Pixels): Uint8Array {
    const { core, size } = this;
    const { rgb, grain, gains } = this.addresses;
    const { widthPx, heightPx } = size;
    const blurred = this.blur(pixels);
    for (let y = 0; y < heightPx; y++) {
      const specks = grain + 4 * Math.floor(this.random.next() * NOISE_SAMPLES);
      const light = gains[Math.floor(y / LIGHT_RUN_PX)]!;
      core.routines.exposeRow(blurred + 4 * y * widthPx, light, specks, rgb + 3 * y * widthPx, widthPx);
    }
    return core.bytes(rgb, 3 * pixels.length);
  }

  /** Close to a Gaussian. Returns the address of the result. */
  private blur(pixels: Pixels): number {
    const { core, addresses } = this;
    const { widthPx, heightPx } = this.size;
    const variance = this.exposure.blurPx ** 2;
    const passes = Math.ceil(variance / VARIANCE_PER_PASS);
    const share = Math.round((256 * variance) / passes);
    const rowOf = (picture: number, y: number) => picture + 4 * widthPx * clamp(y, 0, heightPx - 1);
    let [from, to] = [addresses.sharp, addresses.blurred];
    core.pixels(from, pixels.length).set(pixels);
    for (let pass = 0; pass < passes; pass++, [from, to] = [to, from]) {
      for (let y = 0; y < heightPx; y++) {
        const [above, row, below] = [rowOf(from, y - 1), rowOf(from, y), rowOf(from, y + 1)];
        core.routines.blurRow(above, row, below, addresses.spareRow, rowOf(to, y), widthPx, share);
      }
    }
    return from;
  }
}

export const expose = (pixels: Pixels, size: PictureSize, exposure: Exposure): Promise<Buffer> =>
  new Sensor(size, exposure).shoot(pixels);

/** The gain of each channel, along a row. */
function meter({ widthPx, heightPx }: PictureSize, y: number, { light, tint }: Exposure): Int16Array {
  const gains = new Int16Array(4 * Math.ceil(widthPx / LIGHT_RUN_PX));
  const v = (2 * y) / heightPx - 1;
  for (let at = 0; at < gains.length; at += 4) {
    const level = light((2 * at) / gains.length - 1, v) * UNIT_GAIN;
    for (let channel = 0; channel < 3; channel++) gains[at + channel] = Math.min(MOST_GAIN, level * tint[channel]!);
  }
  return gains;
}
