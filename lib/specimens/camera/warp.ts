import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Wave } from './moire.ts';
import { type Raster, wordsOf } from './raster.ts';
import type { View } from './view.ts';

/** The view is worked out at the corners of tiles of this side, and taken as straight between them. */
const TILE = 12;
const EVEN_BYTES = 0x00ff00ff;

/** Lays the drawing over the picture. The binding of OpenCV has no `remap`. */
export function warpOnto(picture: Raster, drawing: Raster, view: View, moire?: [Wave, Wave]): void {
  const [target, source] = [wordsOf(picture), wordsOf(drawing)];
  const knot = (at: Point) => {
    const shown = view.toCanvas(at);
    return [shown[0] - 0.5, shown[1] - 0.5, moire?.[0].phase(at, shown) ?? 0, moire?.[1].phase(at, shown) ?? 0];
  };
  const knotsAt = (y: number) =>
    Array.from({ length: Math.ceil(picture.width / TILE) + 1 }, (_, column) => knot([column * TILE + 0.5, y + 0.5]));
  const run = new Float64Array(8);

  for (let top = 0, above = knotsAt(0); top < picture.height; top += TILE) {
    const below = knotsAt(top + TILE);
    for (let column = 0; column * TILE < picture.width; column++) {
      const corners = [above[column]!, above[column + 1]!, below[column]!, below[column + 1]!] as const;
      const misses = (axis: number, side: number) =>
        !corners.some((at) => at[axis]! > -1) || !corners.some((at) => at[axis]! < side);
      if (misses(0, drawing.width) || misses(1, drawing.height)) continue;
      const [a, b, c, d] = corners;
      const length = Math.min(TILE, picture.width - column * TILE);
      for (let row = 0; row < TILE && top + row < picture.height; row++) {
        for (let at = 0; at < 4; at++) {
          run[at] = a[at]! + ((c[at]! - a[at]!) * row) / TILE;
          run[at + 4] = (b[at]! + ((d[at]! - b[at]!) * row) / TILE - run[at]!) / TILE;
        }
        const first = (top + row) * picture.width + column * TILE;
        paintRun(target, first, length, source, drawing, run, moire);
      }
    }
    above = below;
  }
}

/** `run` holds the first pixel's place in the drawing and its two phases, then how each changes to the next. */
function paintRun(
  target: Int32Array,
  first: number,
  length: number,
  source: Int32Array,
  { width, height }: Raster,
  run: Float64Array,
  moire?: [Wave, Wave],
): void {
  for (let step = 0; step < length; step++) {
    const x = run[0]! + run[4]! * step;
    const y = run[1]! + run[5]! * step;
    if (!(x > -1 && y > -1 && x < width && y < height)) continue;
    // In 256ths, from one pixel outside.
    const fineX = ((x + 1) * 256 + 0.5) | 0;
    const fineY = ((y + 1) * 256 + 0.5) | 0;
    const right = fineX >> 8;
    const low = fineY >> 8;
    const at = low * width + right;
    const hasLeft = right > 0 && right <= width;
    const upper =
      low > 0 && low <= height
        ? blend(hasLeft ? source[at - width - 1]! : 0, right < width ? source[at - width]! : 0, fineX & 255)
        : 0;
    const lower = low < height ? blend(hasLeft ? source[at - 1]! : 0, right < width ? source[at]! : 0, fineX & 255) : 0;
    let colour = blend(upper, lower, fineY & 255);
    const alpha = colour >>> 24;
    if (alpha < 255) colour = (colour + blend(target[first + step]!, 0, alpha + 1)) | 0xff000000;
    else if (moire) {
      const one = ((run[2]! + run[6]! * step) & 255) * 3;
      const other = ((run[3]! + run[7]! * step) & 255) * 3;
      colour = rippled(colour, moire[0].gains, one, moire[1].gains, other);
    }
    target[first + step] = colour;
  }
}

/** Two channels in each multiplication. `share` is in 256ths. */
function blend(from: number, to: number, share: number): number {
  const even = Math.imul(from & EVEN_BYTES, 256 - share) + Math.imul(to & EVEN_BYTES, share);
  const odd = Math.imul((from >> 8) & EVEN_BYTES, 256 - share) + Math.imul((to >> 8) & EVEN_BYTES, share);
  return ((even >> 8) & EVEN_BYTES) | (odd & ~EVEN_BYTES);
}

function rippled(colour: number, gains: Int32Array, one: number, others: Int32Array, other: number): number {
  let result = 0xff000000 | 0;
  for (let channel = 0; channel < 3; channel++) {
    const level = (((colour >> (8 * channel)) & 255) * (236 + gains[one + channel]! + others[other + channel]!)) >> 8;
    result |= (level > 255 ? 255 : level) << (8 * channel);
  }
  return result;
}
