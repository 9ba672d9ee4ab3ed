import { clamp, type Point, rectangle, rotate } from '../../../contracts/geometry.ts';
import type { Lens } from './lens.ts';

export type Colour = [number, number, number];

export interface Texture {
  width: number;
  height: number;
  rgba: Uint8Array;
}

/** A level rectangle. Solid things are stacks of them. */
export interface Slab {
  centre: Point;
  zMm: number;
  widthMm: number;
  heightMm: number;
  angle?: number;
  cornerMm?: number;
  /** The width over which its edge fades, for a shadow. */
  softMm?: number;
  opacity?: number;
  paint: Colour | Texture;
}

/** Paints slabs from the lowest up, by following each pixel's ray. Returns RGB. */
export function render(lens: Lens, slabs: Slab[], backdrop: Colour): Uint8ClampedArray {
  const { widthPx, heightPx } = lens.spec;
  const pixels = new Uint8ClampedArray(widthPx * heightPx * 3);
  Buffer.from(pixels.buffer).fill(Buffer.from(backdrop));
  for (const slab of slabs.toSorted((a, b) => a.zMm - b.zMm)) paintSlab(lens, slab, pixels);
  return pixels;
}

function paintSlab(lens: Lens, slab: Slab, pixels: Uint8ClampedArray): void {
  const fall = lens.position[2] - slab.zMm;
  if (fall <= 0) return;
  const { widthMm, heightMm, angle = 0, cornerMm = 0, opacity = 1, paint } = slab;
  const softMm = Math.max(slab.softMm ?? 0, fall / lens.focalPx);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [originX, originY] = [lens.position[0] - slab.centre[0], lens.position[1] - slab.centre[1]];
  const slopes = lens.raySlopes();
  const texture = Array.isArray(paint) ? undefined : paint;
  const colour = Float64Array.from([...(Array.isArray(paint) ? paint : [0, 0, 0]), 255]);
  const { left, top, right, bottom } = boundsOf(lens, slab);

  for (let row = top; row < bottom; row++) {
    for (let pixel = row * lens.spec.widthPx + left, end = pixel + right - left; pixel < end; pixel++) {
      const dx = originX + slopes[2 * pixel]! * fall;
      const dy = originY + slopes[2 * pixel + 1]! * fall;
      const x = dx * cos + dy * sin;
      const y = dx * sin - dy * cos;
      const pastX = Math.abs(x) - widthMm / 2 + cornerMm;
      const pastY = Math.abs(y) - heightMm / 2 + cornerMm;
      const outsideMm =
        (pastX > 0 && pastY > 0 ? Math.sqrt(pastX * pastX + pastY * pastY) : Math.max(pastX, pastY)) - cornerMm;
      const cover = Math.min(1, 0.5 - outsideMm / softMm);
      if (cover <= 0) continue;
      if (texture) sample(texture, x / widthMm + 0.5, y / heightMm + 0.5, colour);
      const alpha = (cover * opacity * colour[3]!) / 255;
      for (let channel = 0, at = pixel * 3; channel < 3; channel++, at++) {
        pixels[at]! += (colour[channel]! - pixels[at]!) * alpha;
      }
    }
  }
}

function sample({ width, height, rgba }: Texture, u: number, v: number, colour: Float64Array): void {
  const x = clamp(u * width - 0.5, 0, width - 1.001);
  const y = clamp(v * height - 0.5, 0, height - 1.001);
  const across = x - Math.floor(x);
  const down = y - Math.floor(y);
  for (let channel = 0, at = (Math.floor(y) * width + Math.floor(x)) * 4; channel < 4; channel++, at++) {
    const upper = rgba[at]! + (rgba[at + 4]! - rgba[at]!) * across;
    const lower = rgba[at + 4 * width]! + (rgba[at + 4 * width + 4]! - rgba[at + 4 * width]!) * across;
    colour[channel] = upper + (lower - upper) * down;
  }
}

function boundsOf(lens: Lens, { centre, zMm, widthMm, heightMm, angle = 0, softMm = 0 }: Slab) {
  const { widthPx, heightPx, distortion } = lens.spec;
  const [width, height] = [widthMm + softMm, heightMm + softMm];
  const corners = rectangle(width, height, -width / 2, -height / 2).map((corner) => {
    const [x, y] = rotate(corner, angle);
    return lens.project([centre[0] + x, centre[1] + y], zMm);
  });
  if (!corners.every((corner) => corner !== undefined)) return { left: 0, top: 0, right: widthPx, bottom: heightPx };
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  // Distortion bows a side out beyond its corners.
  const bow = 2 + distortion * Math.max(Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys));
  const within = (value: number, limit: number) => clamp(Math.round(value), 0, limit);
  return {
    left: within(Math.min(...xs) - bow, widthPx),
    top: within(Math.min(...ys) - bow, heightPx),
    right: within(Math.max(...xs) + bow, widthPx),
    bottom: within(Math.max(...ys) + bow, heightPx),
  };
}
