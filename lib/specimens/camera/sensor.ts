import sharp from 'sharp';
import { clamp } from '../../../contracts/messages/geometry.ts';
import { seededRandom } from '../../geometry/random.ts';
import { quantile } from '../../geometry/statistics.ts';
import type { Box } from '../../imaging/grid/grid.ts';
import { cv } from '../../imaging/opencv.ts';
import { type Dice, grey } from '../dice.ts';
import { blurred, filtered, type Raster } from './raster.ts';
import { spreadOver } from './subject.ts';

const GRAINS = 1 << 16;
/** Close to normal, with a deviation of 32. */
const GRAIN = (({ between }) =>
  Int8Array.from({ length: GRAINS }, () => between(-32, 32) + between(-32, 32) + between(-32, 32)))(seededRandom(1));

/** Out of focus or shaken, by about `sigma` pixels. */
export function smeared(picture: Raster, dice: Dice, sigma: number): Raster {
  if (sigma < 0.6 || sigma > 3 || dice.chance(0.7)) return blurred(picture, sigma);
  const [reach, angle] = [sigma * 1.9, dice.around(Math.PI)];
  const half = Math.ceil(reach);
  const kernel = Array.from({ length: 2 * half + 1 }, () => Array<number>(2 * half + 1).fill(0));
  for (let step = -16; step <= 16; step++) {
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((share) => half + Math.round((share * reach * step) / 16));
    kernel[y!]![x!]! += 1 / 33;
  }
  return filtered(picture, (source) =>
    source.filter2D(-1, new cv.Mat(kernel, cv.CV_32F), new cv.Point2(-1, -1), 0, cv.BORDER_REPLICATE),
  );
}

/** The gain that a camera picks for the box that it meters. Only what is `solid` has no faint lines to lose by clipping. */
export function anyGain(
  { data, width, height }: Raster,
  light: Raster,
  metered: Box,
  dice: Dice,
  isSolid: boolean,
): number {
  const levels = spreadOver(metered, 22, 22).map(([x, y]) => {
    const at = 4 * (Math.floor(clamp(y, 0, height - 1)) * width + Math.floor(clamp(x, 0, width - 1)));
    return (Math.max(data[at]!, data[at + 1]!, data[at + 2]!) * light.data[at + 1]!) / 255 ** 2;
  });
  const [dim, usual, bright] = [
    dice.between(0.42, 0.7),
    dice.between(0.7, 1),
    dice.between(0.95, isSolid ? 1.14 : 1.04),
  ];
  return dice.pick([dim, usual, usual, usual, bright, bright, bright]) / Math.max(quantile(levels, 0.97), 0.55);
}

/** Multiplies by the light, and adds a camera's colour cast, tone curve and noise. `hardship` is from 0 to 1. */
export function expose(
  { data, width, height }: Raster,
  light: Raster,
  gain: number,
  dice: Dice,
  hardship: number,
): void {
  const [warmth, tint] = [
    dice.around(dice.pick([0.03, 0.08, 0.22])),
    dice.tinted(grey(1), dice.pick([0.01, 0.04, 0.12])),
  ];
  const haze = dice.pick([0.03, 0.1, 0.1, 0.2 + 0.15 * hardship]) * dice.next();
  const gamma = dice.scale(0.8, 1.3);
  const [red, green, blue] = [1 + warmth, 1, 1 - warmth].map((cast, channel) => {
    const white = (255 * gain * cast * tint[channel]!) / (1 + Math.abs(warmth) / 2);
    return Int16Array.from({ length: 256 }, (_, level) => white * (haze + (1 - haze) * (level / 255) ** gamma));
  }) as [Int16Array, Int16Array, Int16Array];
  const deviation = dice.scale(0.7, 3 + 7 * hardship) * Math.min(gain, 1) * (1 - haze);
  const [shared, own] = [Math.round(deviation * 8), Math.round(deviation * dice.between(0, 6))];

  const [pixels, lit] = [new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), light.data];
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0, grain = dice.whole(0, GRAINS - 2 * width - 2); column < width; column++, at += 4, grain += 2) {
      const [all, chroma] = [GRAIN[grain]! * shared, GRAIN[grain + 1]! * own];
      pixels[at] = red[(pixels[at]! * lit[at]!) >> 8]! + ((all + chroma) >> 8);
      pixels[at + 1] = green[(pixels[at + 1]! * lit[at + 1]!) >> 8]! + (all >> 8);
      pixels[at + 2] = blue[(pixels[at + 2]! * lit[at + 2]!) >> 8]! + ((all - chroma) >> 8);
    }
  }
}

/** As phones do it, with halos. */
export function sharpened(picture: Raster, dice: Dice): Raster {
  const [amount, side] = [dice.scale(0.3, 1.4), dice.pick([3, 3, 5])];
  return filtered(picture, (source) => {
    const soft = source.blur(new cv.Size(side, side), new cv.Point2(-1, -1), cv.BORDER_REPLICATE);
    const result = source.addWeighted(1 + amount, soft, -amount, 0);
    soft.release();
    return result;
  });
}

/** A PNG without a `quality`. */
export function encoded({ data, width, height }: Raster, quality?: number): Promise<Buffer> {
  const image = sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();
  return (quality ? image.jpeg({ quality, optimiseCoding: false }) : image.png({ compressionLevel: 1 })).toBuffer();
}
