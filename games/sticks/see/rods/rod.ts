import type { Point } from '../../../../contracts/messages/geometry.ts';
import { mean, range, select } from '../../../../lib/geometry/statistics.ts';
import type { Segment } from '../../rules/segments.ts';
import type { Colour } from '../pixels/colour.ts';
import type { Seed } from './seeds.ts';
import type { Surface } from '../pixels/surface.ts';

export interface Line {
  x: number;
  y: number;
  dx: number;
  dy: number;
}

/** A stick in the working picture. */
export interface Rod extends Line {
  /** Its ends, along the line. */
  from: number;
  to: number;
  /** Between its steepest edges, which shading puts a little inside its outline. */
  width: number;
  /** Its usual colours, from one edge to the other. */
  profile: Colour[];
}

const PROFILE_STEPS = 8;
const PROFILE_SAMPLES = 15;

export const alongOf = (line: Line, x: number, y: number): number => (x - line.x) * line.dx + (y - line.y) * line.dy;

export const acrossOf = (line: Line, x: number, y: number): number => (y - line.y) * line.dx - (x - line.x) * line.dy;

export const placeOn = ({ x, y, dx, dy }: Line, along: number, across = 0): Point => [
  x + along * dx - across * dy,
  y + along * dy + across * dx,
];

export const segmentOf = (rod: Rod): Segment => ({ a: placeOn(rod, rod.from), b: placeOn(rod, rod.to) });

export const lengthOf = ({ from, to }: Rod): number => to - from;

export const thicknessOf = ({ width }: Rod): number => 1.1 * width;

/** The sine of the angle between two directions. */
export const slantOf = (one: Pick<Line, 'dx' | 'dy'>, other: Pick<Line, 'dx' | 'dy'>): number =>
  Math.abs(one.dx * other.dy - one.dy * other.dx);

/** Whether the point lies between the rod's ends, and within `widths` of its axis. */
export function isWithin(rod: Rod, x: number, y: number, widths: number): boolean {
  if (Math.abs(acrossOf(rod, x, y)) > widths * rod.width) return false;
  const along = alongOf(rod, x, y);
  return along >= rod.from && along <= rod.to;
}

export function colourAcross({ profile, width }: Rod, across: number): Colour {
  return profile[Math.min(PROFILE_STEPS, Math.max(0, Math.round((across / width + 0.5) * PROFILE_STEPS)))]!;
}

function lineThrough(seeds: Seed[]): Line {
  let x = 0;
  let y = 0;
  for (const seed of seeds) {
    x += seed.x / seeds.length;
    y += seed.y / seeds.length;
  }
  let spread = 0;
  let skew = 0;
  for (const seed of seeds) {
    spread += (seed.x - x) ** 2 - (seed.y - y) ** 2;
    skew += 2 * (seed.x - x) * (seed.y - y);
  }
  const angle = Math.atan2(skew, spread) / 2;
  return { x, y, dx: Math.cos(angle), dy: Math.sin(angle) };
}

function sortedBy(seeds: Seed[], valueOf: (seed: Seed) => number): Float32Array {
  const values = new Float32Array(seeds.length);
  for (let at = 0; at < seeds.length; at++) values[at] = valueOf(seeds[at]!);
  return values.sort();
}

/** The rod that passes through the seeds, and ends with them. */
export function rodThrough(surface: Surface, seeds: Seed[]): Rod {
  const line = lineThrough(seeds);
  const places = sortedBy(seeds, (seed) => alongOf(line, seed.x, seed.y));
  const widths = sortedBy(seeds, (seed) => seed.width);
  const width = mean(widths.subarray(0.25 * widths.length, 0.9 * widths.length));
  const channels = [0, 1, 2].map(() => new Float32Array(PROFILE_SAMPLES));
  const profile = range(PROFILE_STEPS + 1).map((step) => {
    for (let sample = 0; sample < PROFILE_SAMPLES; sample++) {
      const along = places[Math.floor(((sample + 0.5) / PROFILE_SAMPLES) * places.length)]!;
      const place = placeOn(line, along, (step / PROFILE_STEPS - 0.5) * width);
      const colour = surface.colour(place[0], place[1]);
      for (let channel = 0; channel < 3; channel++) channels[channel]![sample] = colour[channel]!;
    }
    return channels.map((levels) => select(levels, PROFILE_SAMPLES, PROFILE_SAMPLES >> 1)) as Colour;
  });
  return { x: line.x, y: line.y, dx: line.dx, dy: line.dy, from: places[0]!, to: places.at(-1)!, width, profile };
}
