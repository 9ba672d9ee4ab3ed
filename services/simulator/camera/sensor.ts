import sharp from 'sharp';
import type { PictureSize } from '../../../contracts/scene.ts';
import { seededRandom } from '../random.ts';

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

const NOISE_SAMPLES = 65_521;
/** Light changes slowly, so it is worked out once for this many pixels of a row. */
const LIGHT_RUN_PX = 4;

/** Turns a perfect rendering into what a cheap camera sends. */
export async function expose(ideal: Uint8ClampedArray, size: PictureSize, exposure: Exposure): Promise<Buffer> {
  const { widthPx: width, heightPx: height } = size;
  const raw = { width, height, channels: 3 } as const;
  const blurred = await sharp(ideal, { raw }).blur({ sigma: exposure.blurPx, minAmplitude: 0.02 }).raw().toBuffer();
  const pixels = new Uint8ClampedArray(blurred.buffer, blurred.byteOffset, blurred.length);

  const random = seededRandom(exposure.seed);
  const bell = () => 2 * (random.next() + random.next() + random.next() - 1.5);
  const grain = Float32Array.from({ length: NOISE_SAMPLES }, () => exposure.noise * bell());
  for (let y = 0, at = 0; y < height; y++) {
    const start = Math.floor(random.next() * NOISE_SAMPLES);
    for (let x = 0, light = 1; x < width; x++) {
      if (x % LIGHT_RUN_PX === 0) light = exposure.light((2 * x) / width - 1, (2 * y) / height - 1);
      const speck = grain[(start + x) % NOISE_SAMPLES]!;
      for (let channel = 0; channel < 3; channel++, at++) {
        pixels[at] = pixels[at]! * light * exposure.tint[channel]! + speck;
      }
    }
  }
  return sharp(pixels, { raw }).jpeg({ quality: exposure.jpegQuality }).toBuffer();
}
