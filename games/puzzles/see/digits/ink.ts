import { mean, median, quantile } from '../../../../lib/geometry/statistics.ts';
import type { Box, Cells, Colour } from '../grid/cells.ts';
import { invert, opened, type Plane, zeros } from '../pixels/plane.ts';

/** What is written in an area. */
export interface Ink {
  box: Box;
  /** Its contrast with the ground, from 0 to 1. */
  strength: number;
  isLight: boolean;
}

export interface InkSearch {
  isLight?: boolean;
  samplesPerCell?: number;
  /** How far from the area's middle a stroke may lie, as a share of the area; all else is the grid's or a stain. */
  reach?: number;
}

const MIN_STRENGTH = 0.06;
/** A pixel is ink from this share of the strongest, leaving out the blots where strokes meet. */
const INK_LEVEL = 0.4;
const STROKE_PX = 6;

/** Ink is high. Light ink is read in the red channel, where the app's red warnings are as bright as white. */
export function inkPatch(cells: Cells, box: Box, columns: number, rows: number, isLight: boolean): Plane {
  const plane = cells.patch(box, columns, rows, isLight ? 'red' : 'grey');
  if (!isLight) invert(plane.data);
  return plane;
}

export function findInk(cells: Cells, area: Box, search: InkSearch = {}): Ink | undefined {
  const { isLight = false, samplesPerCell = 36, reach = 0.33 } = search;
  const [areaWidth, areaHeight] = [area.right - area.left, area.bottom - area.top];
  const [width, height] = [Math.round(areaWidth * samplesPerCell), Math.round(areaHeight * samplesPerCell)];
  const seen = inkPatch(cells, area, width, height, isLight);
  const isNear = (x: number, y: number) =>
    Math.abs((x + 0.5) / width - 0.5) < reach && Math.abs((y + 0.5) / height - 0.5) < reach;
  const [ground, highest] = [mean(seen.data), peakOf(seen, reach)];
  const light = isLight ? Math.max(highest, 120) : 275 - ground;
  if (highest - ground < 1.2 * MIN_STRENGTH * light) return undefined;

  const strokes = strokesOf(seen);
  const peak = peakOf(strokes, reach);
  if (peak < MIN_STRENGTH * light) return undefined;
  const pieces = piecesOf(strokes, INK_LEVEL * Math.min(peak, quantile(above(strokes.data, 0.2 * peak), 0.88))).filter(
    ({ left, top, right, bottom }) => isNear((left + right - 1) / 2, (top + bottom - 1) / 2),
  );
  if (pieces.length === 0) return undefined;
  const sides = (side: keyof Box) => pieces.map((piece) => piece[side]);
  const box = {
    left: area.left + (Math.min(...sides('left')) / width) * areaWidth,
    top: area.top + (Math.min(...sides('top')) / height) * areaHeight,
    right: area.left + (Math.max(...sides('right')) / width) * areaWidth,
    bottom: area.top + (Math.max(...sides('bottom')) / height) * areaHeight,
  };
  return { box, strength: peak / light, isLight };
}

function peakOf({ width, height, data }: Plane, reach: number): number {
  let peak = 0;
  for (let y = Math.ceil((0.5 - reach) * height - 0.5); y + 0.5 < (0.5 + reach) * height; y++) {
    for (let x = Math.ceil((0.5 - reach) * width - 0.5); x + 0.5 < (0.5 + reach) * width; x++)
      if (data[y * width + x]! > peak) peak = data[y * width + x]!;
  }
  return peak;
}

function above(values: Float32Array, level: number): number[] {
  const found: number[] = [];
  for (let at = 0; at < values.length; at++) if (values[at]! > level) found.push(values[at]!);
  return found;
}

/** Without shadows and tints, which are broad, and without the grid's lines, which run from side to side. */
function strokesOf(seen: Plane): Plane {
  const { width, height } = seen;
  const data = opened(seen, STROKE_PX);
  for (let at = 0; at < data.length; at++) data[at] = seen.data[at]! - data[at]!;
  for (let y = 0; y < height; y++) lowerToZero(data, y * width, 1, width);
  for (let x = 0; x < width; x++) lowerToZero(data, x, width, height);
  const some = zeros(Math.ceil(data.length / 7));
  for (let at = 0; at < some.length; at++) some[at] = data[7 * at]!;
  const grain = median(some);
  for (let at = 0; at < data.length; at++) data[at]! -= grain;
  return { width, height, data };
}

function lowerToZero(values: Float32Array, first: number, step: number, count: number): void {
  const end = first + count * step;
  let least = values[first]!;
  for (let at = first; at < end; at += step) if (values[at]! < least) least = values[at]!;
  for (let at = first; at < end; at += step) values[at]! -= least;
}

/** The boxes, in pixels, of the connected parts above a level, less specks and slivers along the rim. */
function piecesOf({ width, height, data }: Plane, level: number): Box[] {
  const unvisited = zeros(data.length);
  for (let at = 0; at < data.length; at++) unvisited[at] = data[at]! > level ? 1 : 0;
  const pieces: (Box & { mass: number })[] = [];
  for (let first = 0; first < data.length; first++) {
    if (!unvisited[first]) continue;
    const piece = { left: width, top: height, right: 0, bottom: 0, mass: 0 };
    const queue: number[] = [];
    const visit = (at: number) => {
      if (at < 0 || at >= data.length || !unvisited[at]) return;
      unvisited[at] = 0;
      queue.push(at);
    };
    visit(first);
    for (const at of queue) {
      const x = at % width;
      const y = (at - x) / width;
      piece.left = Math.min(piece.left, x);
      piece.right = Math.max(piece.right, x + 1);
      piece.top = Math.min(piece.top, y);
      piece.bottom = Math.max(piece.bottom, y + 1);
      piece.mass += data[at]!;
      if (x > 0) visit(at - 1);
      if (x + 1 < width) visit(at + 1);
      visit(at - width);
      visit(at + width);
    }
    const isSliver = piece.bottom <= 2 || piece.right <= 2 || piece.top >= 0.8 * height || piece.left >= width - 2;
    if (!isSliver) pieces.push(piece);
  }
  const heaviest = Math.max(...pieces.map(({ mass }) => mass));
  return pieces.filter(({ mass }) => mass > 0.06 * heaviest);
}

/** How the ink changes each channel of its ground, with the largest change as 1 or -1. Black and white have no hue. */
export function hueOf(cells: Cells, { box }: Ink): Colour {
  const padded = (by: number) => ({
    left: box.left - by,
    top: box.top - by,
    right: box.right + by,
    bottom: box.bottom + by,
  });
  // A mean over the whole box keeps the colour that JPEG smears beyond thin strokes.
  const [inked, ground] = [cells.colour(padded(0.03), mean), cells.colour(padded(0.16))];
  const changes = inked.map((value, at) => (value - ground[at]!) / (cells.isNight ? 1 : ground[at]! + 20));
  const largest = Math.max(...changes.map(Math.abs), 1e-6);
  return changes.map((change) => change / largest) as Colour;
}
