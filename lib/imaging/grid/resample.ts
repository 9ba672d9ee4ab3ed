// What OpenCV's `remap` would do, which the binding lacks.
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Pixels } from '../pixels.ts';

/** What is shown beyond the picture's edge. */
const BEYOND = 0x808080;
/** The mapping is followed exactly at the corners of blocks this large, and linearly within them. */
const BLOCK_PX = 8;
/** Positions are whole numbers of this part of a pixel. */
const FINE = 2 ** 16;
const [RED_AND_BLUE, GREEN] = [0xff00ff, 0xff00];

/** RGB of `width` by `height`, which are multiples of 8. `toSource` says where each point lies in the source. */
export function resample(
  source: Pixels,
  width: number,
  height: number,
  toSource: (x: number, y: number) => Point,
): Buffer {
  // Each pixel is written as four bytes, of which the next overwrites one.
  const rgb = Buffer.allocUnsafe(3 * width * height + 1);
  const rowOfCorners = (y: number) => {
    const corners = new Float64Array(2 * (width / BLOCK_PX + 1));
    for (let x = 0; x <= width; x += BLOCK_PX) corners.set(toSource(x, y), (2 * x) / BLOCK_PX);
    return corners;
  };
  let above = rowOfCorners(0);
  for (let y = 0; y < height; y += BLOCK_PX) {
    const below = rowOfCorners(y + BLOCK_PX);
    fillBand(source, above, below, viewOf(rgb.subarray(3 * y * width)));
    above = below;
  }
  return rgb.subarray(0, -1);
}

const viewOf = ({ buffer, byteOffset, length }: Buffer) => new DataView(buffer, byteOffset, length);

/** Of two colours, all three channels at once. `share` is of 256. */
function blend(one: number, other: number, share: number): number {
  const rest = 256 - share;
  const outer = (Math.imul(one & RED_AND_BLUE, rest) + Math.imul(other & RED_AND_BLUE, share) + 0x800080) >> 8;
  const middle = (Math.imul(one & GREEN, rest) + Math.imul(other & GREEN, share) + 0x8000) >> 8;
  return (outer & RED_AND_BLUE) | (middle & GREEN);
}

function fillBand({ rgb, width, height }: Pixels, above: Float64Array, below: Float64Array, out: DataView): void {
  const pixels = viewOf(rgb);
  const line = 3 * width;
  const [lastX, lastY] = [(width - 1) * FINE - 1, (height - 1) * FINE - 1];
  const isBlank = Math.min(width, height) < 2;
  let to = 0;
  for (let row = 0.5; row < BLOCK_PX; row++) {
    // From the middle of the first pixel. A point far outside must stay outside as a 32-bit number.
    const fineAt = (at: number) =>
      Math.max(
        -FINE * 8000,
        Math.min((above[at]! + ((below[at]! - above[at]!) * row) / BLOCK_PX - 0.5) * FINE, FINE * 8000),
      ) | 0;
    let endX = fineAt(0);
    let endY = fineAt(1);
    for (let corner = 2; corner < above.length; corner += 2) {
      const startX = endX;
      const startY = endY;
      endX = fineAt(corner);
      endY = fineAt(corner + 1);
      const stepX = ((endX - startX) / BLOCK_PX) | 0;
      const stepY = ((endY - startY) / BLOCK_PX) | 0;
      for (let column = 0; column < BLOCK_PX; column++, to += 3) {
        let x = startX + stepX * column + (stepX >> 1);
        let y = startY + stepY * column + (stepY >> 1);
        if (x < 0 || y < 0 || x > lastX || y > lastY) {
          if (isBlank || x < -FINE || y < -FINE || x > lastX + FINE || y > lastY + FINE) {
            out.setInt32(to, BEYOND, true);
            continue;
          }
          x = Math.max(0, Math.min(x, lastX));
          y = Math.max(0, Math.min(y, lastY));
        }
        const from = (y >> 16) * line + 3 * (x >> 16);
        const across = (x >> 8) & 255;
        const upper = blend(pixels.getInt32(from, true), pixels.getInt32(from + 2, true) >> 8, across);
        const lower = blend(pixels.getInt32(from + line, true), pixels.getInt32(from + line + 2, true) >> 8, across);
        out.setInt32(to, blend(upper, lower, (y >> 8) & 255), true);
      }
    }
  }
}
