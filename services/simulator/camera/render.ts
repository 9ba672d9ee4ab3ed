import { between, clamp, type Point, rectangle, rotate, sidesOf } from '../../../contracts/geometry.ts';
import { type Lens, RAY_STEP_PX } from './lens.ts';
import { mix, pack, type Pixels, WHOLE } from './pixels.ts';

const RAYS_PER_PX = 1 / RAY_STEP_PX;
const PIECE_MM = 80;
const MIN_RUNS_PER_FADE = 5;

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

/** Paints slabs from the lowest up, by following each pixel's ray. */
export function render(lens: Lens, slabs: Slab[], backdrop: Colour): Pixels {
  return paintOver(new Int32Array(lens.spec.widthPx * lens.spec.heightPx).fill(pack(backdrop)), lens, slabs);
}

/** From `top` up to, but without, `bottom`. */
export interface Rows {
  top: number;
  bottom: number;
}

export function paintOver(
  pixels: Pixels,
  lens: Lens,
  slabs: Slab[],
  rows: Rows = { top: 0, bottom: Infinity },
): Pixels {
  const { slopes, rowSteps } = lens.rays();
  for (const slab of slabs.toSorted((a, b) => a.zMm - b.zMm)) {
    if (slab.zMm >= lens.position[2] || rows.top >= rows.bottom) continue;
    const brush = brushFor(lens, slab);
    const { left, top, right, bottom } = boundsOf(lens, slab);
    for (let row = Math.max(top, rows.top); row < Math.min(bottom, rows.bottom); row++) {
      paintRow(brush, slopes[row]!, rowSteps[row]!, pixels, row * lens.spec.widthPx, left, right);
    }
  }
  return pixels;
}

/** What every row of a slab needs. */
function brushFor(lens: Lens, slab: Slab) {
  const { centre, widthMm, heightMm, angle = 0, cornerMm = 0, softMm = 0, opacity = 1, paint } = slab;
  const fall = lens.position[2] - slab.zMm;
  const isPlain = Array.isArray(paint);
  return {
    fall,
    widthMm,
    heightMm,
    cornerMm,
    softMm: Math.max(softMm, fall / lens.focalPx),
    cos: Math.cos(angle),
    sin: Math.sin(angle),
    originX: lens.position[0] - centre[0],
    originY: lens.position[1] - centre[1],
    fullShare: Math.round(WHOLE * opacity),
    colour: isPlain ? pack(paint) : 0,
    texture: isPlain
      ? undefined
      : { width: paint.width, height: paint.height, texels: new Int32Array(new Uint8Array(paint.rgba).buffer) },
  };
}
type Brush = ReturnType<typeof brushFor>;

/** A pixel's distance from the slab's edge tells how many of the next lie on the same side of it. */
function paintRow(
  brush: Brush,
  slopes: Float32Array,
  step: number,
  pixels: Pixels,
  start: number,
  left: number,
  right: number,
): void {
  const { fall, widthMm, heightMm, cornerMm, softMm, cos, sin, originX, originY, fullShare, colour, texture } = brush;
  // Dividing once here, and not for each pixel, saves much of the time.
  const pxPerMm = 1 / (step * fall);
  const perSoft = 1 / softMm;
  const perWidth = 1 / widthMm;
  const perHeight = 1 / heightMm;
  // Where a shadow's edge runs along the row, it fades so slowly that one share does for several pixels.
  const fadeRunPx = texture ? 1 : Math.min(RAY_STEP_PX, ((softMm * pxPerMm) / MIN_RUNS_PER_FADE) | 0);
  let lastShare = -WHOLE;
  for (let column = left; column < right;) {
    const ray = 2 * ((column * RAYS_PER_PX) | 0);
    const beyond = column * RAYS_PER_PX - ray / 2;
    const dx = originX + (slopes[ray]! + (slopes[ray + 2]! - slopes[ray]!) * beyond) * fall;
    const dy = originY + (slopes[ray + 1]! + (slopes[ray + 3]! - slopes[ray + 1]!) * beyond) * fall;
    const x = dx * cos + dy * sin;
    const y = dx * sin - dy * cos;
    const pastX = Math.abs(x) - widthMm / 2 + cornerMm;
    const pastY = Math.abs(y) - heightMm / 2 + cornerMm;
    const outsideMm =
      (pastX > 0 && pastY > 0 ? Math.sqrt(pastX * pastX + pastY * pastY) : pastX > pastY ? pastX : pastY) - cornerMm;
    const clearMm = Math.abs(outsideMm) - softMm / 2;

    if (clearMm * pxPerMm >= 1 && (outsideMm > 0 || !texture)) {
      const end = Math.min(right, column + 1 + ((clearMm * pxPerMm) | 0));
      if (outsideMm < 0) coat(pixels, start + column, start + end, colour, fullShare);
      column = end;
    } else if (clearMm >= 0 && outsideMm > 0) {
      column++;
    } else if (fadeRunPx > 1) {
      const share = (clamp(0.5 - outsideMm * perSoft, 0, 1) * fullShare + 0.5) | 0;
      const end = Math.min(right, column + (share > 0 && share === lastShare ? fadeRunPx : 1));
      coat(pixels, start + column, start + end, colour, (lastShare = share));
      column = end;
    } else {
      const ink = texture ? sample(texture, x * perWidth + 0.5, y * perHeight + 0.5) : colour;
      const cover = clearMm >= 0 ? 1 : 0.5 - outsideMm * perSoft;
      const at = start + column++;
      pixels[at] = mix(pixels[at]!, ink, (cover * fullShare * (ink >>> 24) * (1 / 255) + 0.5) | 0);
    }
  }
}

function coat(pixels: Pixels, start: number, end: number, colour: number, share: number): void {
  if (share === WHOLE && end - start > 32) pixels.fill(colour, start, end);
  else for (let pixel = start; pixel < end; pixel++) pixels[pixel] = mix(pixels[pixel]!, colour, share);
}

function sample({ width, height, texels }: NonNullable<Brush['texture']>, u: number, v: number): number {
  const x = (WHOLE * clamp(u * width - 0.5, 0, width - 1.001)) | 0;
  const y = (WHOLE * clamp(v * height - 0.5, 0, height - 1.001)) | 0;
  const at = (y >> 8) * width + (x >> 8);
  const upper = mix(texels[at]!, texels[at + 1]!, x & 255);
  return mix(upper, mix(texels[at + width]!, texels[at + width + 1]!, x & 255), y & 255);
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
