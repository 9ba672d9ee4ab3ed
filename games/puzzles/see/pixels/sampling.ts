// Reading a picture takes about a million samples. These loops meet only numbers and typed arrays, so their compiled
// code outlives the objects of one reading.

/** Places are integers, in these parts of a pixel. */
const PIXEL = 1 << 16;

/** One channel of a picture, whose pixels lie `step` bytes apart. */
export type Raster = [bytes: Buffer, step: number, width: number, height: number];

/**
 * Adds evenly spaced samples of a quad (x and y of each corner, clockwise) to `into`, by rows. Each of its rows gets the
 * mean of `depth` rows of samples. The picture's rim is repeated outwards.
 */
export function sampleQuad(
  raster: Raster,
  quad: Float64Array,
  into: Float32Array,
  columns: number,
  depth: number,
): void {
  const bytes = raster[0];
  const step = raster[1];
  const stride = step * raster[2];
  const lastX = ((raster[2] - 1) * PIXEL - 1) | 0;
  const lastY = ((raster[3] - 1) * PIXEL - 1) | 0;
  const rows = (into.length / columns) * depth;
  const gain = 1 / (PIXEL * depth);
  for (let row = 0; row < rows; row++) {
    const down = (row + 0.5) / rows;
    const left = quad[0]! + (quad[6]! - quad[0]!) * down;
    const top = quad[1]! + (quad[7]! - quad[1]!) * down;
    const dx = (((quad[2]! + (quad[4]! - quad[2]!) * down - left) / columns) * PIXEL) | 0;
    const dy = (((quad[3]! + (quad[5]! - quad[3]!) * down - top) / columns) * PIXEL) | 0;
    let x = ((left - 0.5) * PIXEL + dx / 2) | 0;
    let y = ((top - 0.5) * PIXEL + dy / 2) | 0;
    for (let to = ((row / depth) | 0) * columns, end = to + columns; to < end; to++) {
      into[to]! += gain * blend(bytes, step, stride, Math.min(Math.max(x, 0), lastX), Math.min(Math.max(y, 0), lastY));
      x = (x + dx) | 0;
      y = (y + dy) | 0;
    }
  }
}

/** Coordinates name a pixel's corner. */
export function sampleAt(raster: Raster, atX: number, atY: number): number {
  const x = Math.min(Math.max(((atX - 0.5) * PIXEL) | 0, 0), (raster[2] - 1) * PIXEL - 1);
  const y = Math.min(Math.max(((atY - 0.5) * PIXEL) | 0, 0), (raster[3] - 1) * PIXEL - 1);
  return blend(raster[0], raster[1], raster[1] * raster[2], x, y) / PIXEL;
}

/** Bilinear, in 256ths of a pixel each way, which makes the result `PIXEL` times too large. */
function blend(bytes: Buffer, step: number, stride: number, x: number, y: number): number {
  const at = (Math.imul(y >> 16, stride) + Math.imul(x >> 16, step)) | 0;
  const across = (x >> 8) & 255;
  const a = bytes[at]!;
  const b = bytes[at + stride]!;
  const upper = (a << 8) + Math.imul(bytes[at + step]! - a, across);
  const lower = (b << 8) + Math.imul(bytes[at + stride + step]! - b, across);
  return (upper << 8) + Math.imul(lower - upper, (y >> 8) & 255);
}
