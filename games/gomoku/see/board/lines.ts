import { clamp, type Mapping, type Point } from '../../../../contracts/messages/geometry.ts';
import type { Pixels } from '../../../../lib/imaging/pixels.ts';
import { samplerOf, samplerScratch } from './sampler.ts';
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
const MIDDLE = SEARCH_STEPS + FLANK_STEPS.most;
/** One for each lane of a vector. */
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

/** Across a segment: the brightness of each of its parts, and their mean. */
const scratch = samplerScratch((core) => ({
  parts: core.floats(PARTS * (2 * MIDDLE + 1)),
  whole: core.floats(2 * MIDDLE + 1),
}));

/** Looks for a thin dark line within a quarter of a square of the segment, in the stretch of it around `along`. */
export function sight(
  pixels: Pixels,
  toPixel: Mapping,
  segment: Segment,
  along = 0.5,
  length = 0.5,
): Sighting | undefined {
  const { column, row, axis } = segment;
  const u = axis ? column : column + along;
  const v = axis ? row + along : row;
  const middle = toPixel([u, v]);
  if (!isInside(pixels, middle)) return undefined;
  const x = middle[0];
  const y = middle[1];
  const ahead = toPixel(axis ? [u, v + 0.1] : [u + 0.1, v]);
  const aside = toPixel(axis ? [u + 0.1, v] : [u, v + 0.1]);
  const stepX = ((aside[0] - x) * 10) / STEPS;
  const stepY = ((aside[1] - y) * 10) / STEPS;
  const flank = clamp(Math.round(FLANK_PX / Math.sqrt(stepX ** 2 + stepY ** 2)), FLANK_STEPS.least, FLANK_STEPS.most);

  const { parts, whole } = scratch();
  const reach = SEARCH_STEPS + flank;
  samplerOf(pixels).profile(
    x - reach * stepX,
    y - reach * stepY,
    (ahead[0] - x) * 10 * length,
    (ahead[1] - y) * 10 * length,
    stepX,
    stepY,
    2 * reach + 1,
    parts.byteOffset + 4 * PARTS * (MIDDLE - reach),
    whole.byteOffset + 4 * (MIDDLE - reach),
  );

  let deepest = MIDDLE;
  let depth = dip(whole, deepest, flank);
  for (let at = MIDDLE - SEARCH_STEPS; at <= MIDDLE + SEARCH_STEPS; at++) {
    if (dip(whole, at, flank) > depth) depth = dip(whole, (deepest = at), flank);
  }
  const contrast = depth / (whole[deepest]! + depth + 8);
  if (!(contrast >= MIN_CONTRAST)) return undefined;
  for (let part = 0; part < PARTS; part++) {
    if (dip(parts, PARTS * deepest + part, PARTS * flank) < MIN_EVENNESS * depth) return undefined;
  }
  const offset = centreOfDip(whole, deepest, flank, whole[deepest]! + 0.8 * depth) - MIDDLE;
  return { column, row, axis, pixel: [x + offset * stepX, y + offset * stepY], contrast };
}

/** How much darker than both sides, so that the edge of a shadow or a stone counts for nothing. */
const dip = (profile: Float32Array, at: number, flank: number) =>
  Math.min(profile[at - flank]!, profile[at + flank]!) - profile[at]!;

function centreOfDip(whole: Float32Array, deepest: number, flank: number, level: number): number {
  let moment = 0;
  let mass = 0;
  for (let at = deepest - flank; at <= deepest + flank; at++) {
    const darkness = Math.max(level - whole[at]!, 0);
    moment += darkness * at;
    mass += darkness;
  }
  return moment / mass;
}
