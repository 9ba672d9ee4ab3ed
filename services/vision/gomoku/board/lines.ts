import { clamp, type Mapping, type Point } from '../../../../contracts/geometry.ts';
import type { Pixels } from '../../pixels.ts';
import type { Span } from './top-view.ts';

/** The piece of a line from a crossing to the next one: to the right on axis 0, and down on axis 1. */
export interface Segment {
  column: number;
  row: number;
  axis: 0 | 1;
}

/** Where the middle of a segment was seen, and by what share it is darker than the board beside it. */
export interface Sighting extends Segment {
  pixel: Point;
  contrast: number;
}

/** Samples across a segment, per square. */
const STEPS = 40;
const SEARCH_STEPS = 10;
const FLANK_STEPS = { least: 5, most: 8 };
const FLANK_PX = 2;
const MIDDLE = SEARCH_STEPS + FLANK_STEPS.most + 1;
const PARTS = 4;
const MIN_CONTRAST = 0.025;
/** A line is there all along, unlike a speck or a stone's rim: no part may be fainter than this share. */
const MIN_EVENNESS = 0.25;

export const keyOf = (column: number, row: number, axis = 0): number => ((row + 512) * 1024 + column + 512) * 2 + axis;

export const endsOf = ({ column, row, axis }: Segment): [Point, Point] => [
  [column, row],
  [column + 1 - axis, row + axis],
];

export const squareSpan = (left: number, top: number, lines: number): Span => ({
  left,
  top,
  right: left + lines - 1,
  bottom: top + lines - 1,
});

export function segmentsIn({ left, top, right, bottom }: Span): Segment[] {
  const segments: Segment[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (column < right) segments.push({ column, row, axis: 0 });
      if (row < bottom) segments.push({ column, row, axis: 1 });
    }
  }
  return segments;
}

export const isInside = ({ width, height }: Pixels, [x, y]: Point): boolean =>
  x >= 0 && y >= 0 && x <= width && y <= height;

/** The green channel, in which ink of any usual colour is dark and JPEG loses least. */
export function brightnessAt({ rgb, width, height }: Pixels, x: number, y: number): number {
  const across = x < 0.5 ? 0 : x < width - 0.5 ? x - 0.5 : width - 1.001;
  const down = y < 0.5 ? 0 : y < height - 0.5 ? y - 0.5 : height - 1.001;
  const column = across | 0;
  const row = down | 0;
  const at = (row * width + column) * 3 + 1;
  const under = at + width * 3;
  const above = rgb[at]! + (rgb[at + 3]! - rgb[at]!) * (across - column);
  const below = rgb[under]! + (rgb[under + 3]! - rgb[under]!) * (across - column);
  return above + (below - above) * (down - row);
}

const profiles = Array.from({ length: PARTS }, () => new Float32Array(2 * MIDDLE + 1));
const whole = new Float32Array(2 * MIDDLE + 1);

/** Looks for a thin dark line within a quarter of a square of the segment, in the stretch of it around `along`. */
export function sight(
  pixels: Pixels,
  toPixel: Mapping,
  segment: Segment,
  along = 0.5,
  length = 0.5,
): Sighting | undefined {
  const { column, row, axis } = segment;
  const [u, v] = axis ? [column, row + along] : [column + along, row];
  const middle = toPixel([u, v]);
  if (!isInside(pixels, middle)) return undefined;
  const [x, y] = middle;
  const [right, below] = [toPixel([u + 0.1, v]), toPixel([u, v + 0.1])];
  const [ahead, aside] = axis ? [below, right] : [right, below];
  const [stepX, stepY] = [((aside[0] - x) * 10) / STEPS, ((aside[1] - y) * 10) / STEPS];
  const [runX, runY] = [(ahead[0] - x) * 10 * length, (ahead[1] - y) * 10 * length];
  const flank = clamp(Math.round(FLANK_PX / Math.hypot(stepX, stepY)), FLANK_STEPS.least, FLANK_STEPS.most);

  whole.fill(0);
  for (let part = 0; part < PARTS; part++) {
    const profile = profiles[part]!;
    const start = (part + 0.5) / PARTS - 0.5;
    for (let step = -SEARCH_STEPS - flank; step <= SEARCH_STEPS + flank; step++) {
      const value = brightnessAt(pixels, x + runX * start + stepX * step, y + runY * start + stepY * step);
      profile[MIDDLE + step] = value;
      whole[MIDDLE + step]! += value / PARTS;
    }
  }

  let deepest = MIDDLE;
  for (let at = MIDDLE - SEARCH_STEPS; at <= MIDDLE + SEARCH_STEPS; at++) {
    if (dip(whole, at, flank) > dip(whole, deepest, flank)) deepest = at;
  }
  const depth = dip(whole, deepest, flank);
  const contrast = depth / (whole[deepest]! + depth + 8);
  if (!(contrast >= MIN_CONTRAST) || profiles.some((profile) => dip(profile, deepest, flank) < MIN_EVENNESS * depth)) {
    return undefined;
  }
  const offset = centreOfDip(deepest, flank, whole[deepest]! + 0.8 * depth) - MIDDLE;
  return { column, row, axis, pixel: [x + offset * stepX, y + offset * stepY], contrast };
}

/** How much darker than both sides, so that the edge of a shadow or a stone counts for nothing. */
const dip = (profile: Float32Array, at: number, flank: number) =>
  Math.min(profile[at - flank]!, profile[at + flank]!) - profile[at]!;

function centreOfDip(deepest: number, flank: number, level: number): number {
  let [moment, mass] = [0, 0];
  for (let at = deepest - flank; at <= deepest + flank; at++) {
    const darkness = Math.max(level - whole[at]!, 0);
    moment += darkness * at;
    mass += darkness;
  }
  return moment / mass;
}
