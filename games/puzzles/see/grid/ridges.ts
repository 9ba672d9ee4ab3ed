import { clamp, type Point } from '../../../../contracts/messages/geometry.ts';
import { quantile } from '../../../../lib/geometry/statistics.ts';
import { boxAround, type Cells, perGrid } from './cells.ts';
import type { Channel } from '../pixels/photo.ts';

export const STEPS_PER_CELL = 48;
const SAMPLES_ALONG = 4;
const PARTS = 3;

/** An edge's middle has a whole x if the edge runs down. */
const runsDown = (middle: Point) => Number.isInteger(middle[0]);

/** Brightness across an edge, `reach` steps to each side, in each of some parts of its length in turn. */
export function profilesAcross(
  cells: Cells,
  middle: Point,
  reach: number,
  length: number,
  parts = 1,
  channel: Channel = 'grey',
): Float32Array {
  const steps = 2 * reach + 1;
  const half = steps / STEPS_PER_CELL / 2;
  const isDown = runsDown(middle);
  const box = isDown ? boxAround(middle, half, length / 2) : boxAround(middle, length / 2, half);
  return cells.scan(box, isDown ? 'across' : 'down', steps, parts, SAMPLES_ALONG, channel);
}

export interface Ridge {
  /** How far right of the edge, or below it, the line lies; in cells. */
  shift: number;
  /** How much darker it is than both its sides, as a share of their brightness. */
  depth: number;
  /** The same, but the side of a dark cell counts too. */
  contrast: number;
}

/** The dark line near an edge. It must run the edge's whole length, which print and noise do not. */
export function ridgeAt(cells: Cells, middle: Point, searchSteps: number): Ridge {
  // A line is compared with what lies to each side, beyond a camera's blur.
  const flank = clamp(Math.round((3 * STEPS_PER_CELL) / cells.pitchPx), 5, 9);
  // A loop from centre to centre hides the middle of each line that it crosses.
  const hiddenBelow = cells.isNight ? 0.85 : 0.7;
  return deepestRidge(profilesAcross(cells, middle, searchSteps + flank, 0.72, PARTS), flank, hiddenBelow);
}

/** The middle part does not count if its brightness is less than the share `hiddenBelow` of the others'. */
function deepestRidge(profiles: Float32Array, flank: number, hiddenBelow: number): Ridge {
  const steps = profiles.length / PARTS;
  const reach = (steps - 1) / 2;
  const ends = Math.min(sumOf(profiles, 0, steps), sumOf(profiles, 2 * steps, steps));
  const toNextPart = sumOf(profiles, steps, steps) < hiddenBelow * ends ? 2 * steps : steps;
  const ridge = { shift: 0, depth: 0, contrast: 0 };
  let deepest = 0;
  for (let at = flank; at <= 2 * reach - flank; at++) {
    let depth = Infinity;
    let total = 0;
    let rise = Infinity;
    let fall = Infinity;
    for (let here = at; here < profiles.length; here += toNextPart) {
      const before = profiles[here - flank]!;
      const after = profiles[here + flank]!;
      const ground = Math.min(before, after);
      const light = before + after - ground + 20;
      depth = Math.min(depth, (ground - Math.min(profiles[here - 1]!, profiles[here]!, profiles[here + 1]!)) / light);
      total += (ground - (profiles[here - 1]! + profiles[here]! + profiles[here + 1]!) / 3) / light;
      rise = Math.min(rise, (after - before) / light);
      fall = Math.min(fall, (before - after) / light);
    }
    ridge.contrast = Math.max(ridge.contrast, depth, rise / 2, fall / 2);
    if (depth <= 0 || total <= deepest) continue;
    deepest = total;
    ridge.depth = depth;
    ridge.shift = (at - reach) / STEPS_PER_CELL;
  }
  return ridge;
}

function sumOf(values: Float32Array, first: number, count: number): number {
  let sum = 0;
  for (let at = first; at < first + count; at++) sum += values[at]!;
  return sum;
}

const DOT_PATCH = 17;
const DOT_FLANK = 4;

/** How much darker a spot near a vertex is than the four cells round it. */
export function dotAt(cells: Cells, vertex: Point): number {
  const { data } = cells.patch(boxAround(vertex, 0.32), DOT_PATCH, DOT_PATCH);
  const aside = DOT_FLANK;
  const below = DOT_FLANK * DOT_PATCH;
  let depth = 0;
  for (let y = DOT_FLANK; y < DOT_PATCH - DOT_FLANK; y++) {
    for (let at = y * DOT_PATCH + DOT_FLANK; at < (y + 1) * DOT_PATCH - DOT_FLANK; at++) {
      const upper = at - below;
      const lower = at + below;
      const around = Math.min(data[upper - aside]!, data[upper + aside]!, data[lower - aside]!, data[lower + aside]!);
      depth = Math.max(depth, (around - data[at]!) / (around + 20));
    }
  }
  return depth;
}

/** Whether dots stand where many lines are missing, as when a player has rubbed lines out. */
export const hasBareDots = perGrid((cells): boolean => {
  const shares = [0.15, 0.4, 0.6, 0.85];
  const vertices = shares.flatMap((x) =>
    shares.map((y): Point => [Math.round(x * cells.width), Math.round(y * cells.height)]),
  );
  const dot = quantile(
    vertices.map((vertex) => dotAt(cells, vertex)),
    0.2,
  );
  if (!(dot > 0.25)) return false;
  const lines = vertices.flatMap(([x, y]) => [ridgeAt(cells, [x, y + 0.5], 4), ridgeAt(cells, [x + 0.5, y], 4)]);
  const contrasts = lines.map(({ contrast }) => contrast);
  return quantile(contrasts, 0.25) < 0.1 * dot;
});
