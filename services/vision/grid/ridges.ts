import { clamp, type Point } from '../../../contracts/geometry.ts';
import { mean, quantile } from '../statistics.ts';
import { boxAround, type Cells, perGrid } from './cells.ts';
import type { Channel } from './photo.ts';
import { zeros } from './plane.ts';

type Profile = Float32Array;

export const STEPS_PER_CELL = 48;
const SAMPLES_ALONG = 4;
const PARTS = 3;

/** An edge's middle has a whole x if the edge runs down. */
const runsDown = ([x]: Point) => Number.isInteger(x);

/** Brightness across an edge, `reach` steps to each side, in each of some parts of its length. */
export function profilesAcross(
  cells: Cells,
  middle: Point,
  { reach, length, parts, channel }: { reach: number; length: number; parts: number; channel?: Channel },
): Profile[] {
  const [across, along] = [2 * reach + 1, parts * SAMPLES_ALONG];
  const half = across / STEPS_PER_CELL / 2;
  const isDown = runsDown(middle);
  const { data } = isDown
    ? cells.patch(boxAround(middle, half, length / 2), across, along, channel)
    : cells.patch(boxAround(middle, length / 2, half), along, across, channel);
  const profiles: Profile[] = [];
  for (let line = 0; line < along; line++) {
    const profile = (profiles[Math.floor(line / SAMPLES_ALONG)] ??= zeros(across));
    for (let at = 0; at < across; at++)
      profile[at]! += data[isDown ? line * across + at : at * along + line]! / SAMPLES_ALONG;
  }
  return profiles;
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
  const reach = searchSteps + flank;
  const [first, centre, last] = profilesAcross(cells, middle, { reach, length: 0.72, parts: PARTS }) as [
    Profile,
    Profile,
    Profile,
  ];
  // Pearl's loop hides the middle of each line that it crosses.
  const profiles =
    mean(centre) < (cells.isNight ? 0.85 : 0.7) * Math.min(mean(first), mean(last))
      ? [first, last]
      : [first, centre, last];
  const ridge = { shift: 0, depth: 0, contrast: 0 };
  let deepest = 0;
  for (let at = flank; at <= 2 * reach - flank; at++) {
    let depth = Infinity;
    let total = 0;
    let rise = Infinity;
    let fall = Infinity;
    for (const profile of profiles) {
      const before = profile[at - flank]!;
      const after = profile[at + flank]!;
      const light = Math.max(before, after) + 20;
      const here = (Math.min(before, after) - Math.min(profile[at - 1]!, profile[at]!, profile[at + 1]!)) / light;
      depth = Math.min(depth, here);
      total += (Math.min(before, after) - (profile[at - 1]! + profile[at]! + profile[at + 1]!) / 3) / light;
      rise = Math.min(rise, (after - before) / light);
      fall = Math.min(fall, (before - after) / light);
    }
    ridge.contrast = Math.max(ridge.contrast, depth, rise / 2, fall / 2);
    if (depth <= 0 || total <= deepest) continue;
    [deepest, ridge.depth, ridge.shift] = [total, depth, (at - reach) / STEPS_PER_CELL];
  }
  return ridge;
}

const DOT_PATCH = 17;
const DOT_FLANK = 4;

/** How much darker a spot near a vertex is than the four cells round it. */
export function dotAt(cells: Cells, vertex: Point): number {
  const { data } = cells.patch(boxAround(vertex, 0.32), DOT_PATCH, DOT_PATCH);
  const [aside, below] = [DOT_FLANK, DOT_FLANK * DOT_PATCH];
  let depth = 0;
  for (let y = DOT_FLANK; y < DOT_PATCH - DOT_FLANK; y++) {
    for (let at = y * DOT_PATCH + DOT_FLANK; at < (y + 1) * DOT_PATCH - DOT_FLANK; at++) {
      const [upper, lower] = [at - below, at + below];
      const around = Math.min(data[upper - aside]!, data[upper + aside]!, data[lower - aside]!, data[lower + aside]!);
      depth = Math.max(depth, (around - data[at]!) / (around + 20));
    }
  }
  return depth;
}

/** Whether dots stand where many lines are missing, as when Loopy's player has rubbed lines out. */
export const hasBareDots = perGrid((cells): boolean => {
  const shares = [0.15, 0.4, 0.6, 0.85];
  const vertices = shares.flatMap((x) =>
    shares.map((y): Point => [Math.round(x * cells.width), Math.round(y * cells.height)]),
  );
  const dot = quantile(
    vertices.map((vertex) => dotAt(cells, vertex)),
    0.2,
  );
  const lines = vertices.flatMap(([x, y]) => [ridgeAt(cells, [x, y + 0.5], 4), ridgeAt(cells, [x + 0.5, y], 4)]);
  return (
    dot > 0.25 &&
    quantile(
      lines.map(({ contrast }) => contrast),
      0.25,
    ) <
      0.1 * dot
  );
});
