import { between, clamp, type Point, rectangle, rotate, sidesOf } from '../../../contracts/messages/geometry.ts';
import type { Lens, Rays } from './lens.ts';
import { pack, PixelCore, type Pixels } from './pixels.ts';

const PIECE_MM = 80;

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

/** From `top` up to, but without, `bottom`. */
export interface Rows {
  top: number;
  bottom: number;
}

/** Pictures through one lens, for slabs to be painted on. Each is known by its number. */
export class Canvas {
  private readonly core = new PixelCore();
  private readonly rays: Rays;
  private readonly slopes: number;
  private readonly pictures: number[];

  constructor(
    private readonly lens: Lens,
    backdrop: Colour,
    count = 1,
  ) {
    const { widthPx, heightPx } = lens.spec;
    this.rays = lens.rays();
    this.slopes = this.core.keep(this.rays.slopes);
    this.pictures = Array.from({ length: count }, () => this.core.reserve(4 * widthPx * heightPx));
    this.pictures.forEach((_, picture) => this.pixels(picture).fill(pack(backdrop)));
  }

  /** They can be used until the next painting. */
  pixels(picture: number, rows?: Rows): Pixels {
    const { widthPx, heightPx } = this.lens.spec;
    const whole = this.core.pixels(this.pictures[picture]!, widthPx * heightPx);
    return rows ? whole.subarray(rows.top * widthPx, rows.bottom * widthPx) : whole;
  }

  /** From the lowest slab up. */
  paint(picture: number, slabs: Slab[], rows: Rows = { top: 0, bottom: Infinity }): void {
    if (rows.top >= rows.bottom) return;
    const { lens, rays, core } = this;
    const [rowBytes, raysBytes] = [4 * lens.spec.widthPx, rays.slopes.byteLength / lens.spec.heightPx];
    for (const slab of slabs.filter(({ zMm }) => zMm < lens.position[2]).sort((a, b) => a.zMm - b.zMm)) {
      const { left, top, right, bottom } = boundsOf(lens, slab);
      const [first, end] = [Math.max(top, rows.top), Math.min(bottom, rows.bottom)];
      if (first < end) this.loadBrush(slab);
      for (let row = first; row < end; row++) {
        const [pixels, slopes] = [this.pictures[picture]! + row * rowBytes, this.slopes + row * raysBytes];
        core.routines.paintRow(pixels, slopes, rays.rowSteps[row]!, left, right);
      }
    }
  }

  private loadBrush({ centre, zMm, widthMm, heightMm, angle = 0, cornerMm = 0, softMm = 0, opacity = 1, paint }: Slab) {
    const { position, focalPx } = this.lens;
    const fall = position[2] - zMm;
    const place = [fall, position[0] - centre[0], position[1] - centre[1]];
    const shape = [widthMm, heightMm, cornerMm, Math.max(softMm, fall / focalPx), angle];
    if (Array.isArray(paint)) return this.core.routines.loadBrush(...place, ...shape, opacity, pack(paint), 0, 0, 0);
    const texels = this.core.borrow(paint.rgba.length);
    this.core.bytes(texels, paint.rgba.length).set(paint.rgba);
    this.core.routines.loadBrush(...place, ...shape, opacity, 0, texels, paint.width, paint.height);
  }
}

export function render(lens: Lens, slabs: Slab[], backdrop: Colour): Pixels {
  const canvas = new Canvas(lens, backdrop);
  canvas.paint(0, slabs);
  return canvas.pixels(0);
}

export function boundsOf(lens: Lens, { centre, zMm, widthMm, heightMm, angle = 0, softMm = 0 }: Slab) {
  const { widthPx, heightPx, distortion } = lens.spec;
  const [width, height] = [widthMm + softMm, heightMm + softMm];
  // Distortion bows a side out beyond its ends, so a long one is taken in pieces.
  const pieces = Math.ceil(Math.max(width, height) / PIECE_MM) || 1;
  const outline = sidesOf(rectangle(width, height, -width / 2, -height / 2)).flatMap(([from, to]) =>
    Array.from({ length: pieces }, (_, piece) => between(from, to, piece / pieces)),
  );
  const corners = outline.map((corner) => {
    const [x, y] = rotate(corner, angle);
    return lens.project([centre[0] + x, centre[1] + y], zMm);
  });
  if (!corners.every((corner) => corner !== undefined)) return { left: 0, top: 0, right: widthPx, bottom: heightPx };
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const extent = Math.max(Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys)) / pieces;
  const bow = 2 + distortion * extent * Math.min(1, extent / Math.hypot(widthPx, heightPx));
  const within = (value: number, limit: number) => clamp(Math.round(value), 0, limit);
  return {
    left: within(Math.min(...xs) - bow, widthPx),
    top: within(Math.min(...ys) - bow, heightPx),
    right: within(Math.max(...xs) + bow, widthPx),
    bottom: within(Math.max(...ys) + bow, heightPx),
  };
}
