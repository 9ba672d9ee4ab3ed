import {
  clamp,
  distance,
  fitHomography,
  type Quad,
  rectangle,
  scaledQuad,
  sidesOf,
} from '../../contracts/messages/geometry.ts';
import type { Rgb } from '../../contracts/pictures/surroundings.ts';
import { range } from '../geometry/statistics.ts';
import { checkCorners, decodePicture } from './picture.ts';
import { brightness, colourAt, type Pixels } from './pixels.ts';

const WORKING_SIDE_PX = 1920;

/**
 * What lies within `corners` of a picture, seen square on, as `width` by `height` plain pixels. Each is the mean of what
 * it covers, so a thin line is never missed. It needs no OpenCV.
 */
export async function patchOf(bytes: Buffer, corners: Quad, width: number, height = width): Promise<Pixels> {
  const picture = await decodePicture(bytes, WORKING_SIDE_PX);
  checkCorners(corners, picture.original);
  const shown = scaledQuad(corners, picture.scale);
  const toPicture = fitHomography(rectangle(width, height), shown);
  const steps = Math.ceil(Math.max(...sidesOf(shown).map((side, at) => distance(...side) / (at % 2 ? height : width))));
  const sums = new Float64Array(3 * width * height);
  for (let down = 0; down < height * steps; down++) {
    for (let across = 0; across < width * steps; across++) {
      const [x, y] = toPicture([(across + 0.5) / steps, (down + 0.5) / steps]);
      // The outermost half pixel has no neighbour to be blended with.
      const colour = colourAt(picture, [clamp(x, 0.5, picture.width - 0.51), clamp(y, 0.5, picture.height - 0.51)]);
      const first = 3 * (Math.floor(down / steps) * width + Math.floor(across / steps));
      colour.forEach((level, channel) => (sums[first + channel]! += level));
    }
  }
  return { rgb: Buffer.from(Uint8Array.from(sums, (sum) => Math.round(sum / steps ** 2))), width, height };
}

/** The brightness of each pixel, from 0 to 255, by rows. */
export const levelsOf = ({ rgb, width, height }: Pixels): number[][] =>
  range(height).map((y) =>
    range(width).map((x) => brightness([0, 1, 2].map((channel) => rgb[3 * (y * width + x) + channel]!) as Rgb)),
  );
