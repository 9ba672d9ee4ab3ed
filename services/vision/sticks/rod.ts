import type { Point } from '../../../contracts/geometry.ts';
import type { Segment } from '../../../contracts/sticks/segments.ts';
import { mean, median, range } from '../statistics.ts';
import type { Colour } from './colour.ts';
import type { Seed } from './seeds.ts';
import type { Surface } from './surface.ts';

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

export const alongOf = (line: Line, x: number, y: number): number => (x - line.x) * line.dx + (y - line.y) * line.dy;

export const acrossOf = (line: Line, x: number, y: number): number => (y - line.y) * line.dx - (x - line.x) * line.dy;

export const placeOn = ({ x, y, dx, dy }: Line, along: number, across = 0): Point => [
  x + along * dx - across * dy,
  y + along * dy + across * dx,
];

export const segmentOf = (rod: Rod): Segment => ({ a: placeOn(rod, rod.from), b: placeOn(rod, rod.to) });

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

/** The rod that passes through the seeds, and ends with them. */
export function rodThrough(surface: Surface, seeds: Seed[]): Rod {
  const [x, y] = [mean(seeds.map((seed) => seed.x)), mean(seeds.map((seed) => seed.y))];
  const spread = mean(seeds.map((seed) => (seed.x - x) ** 2 - (seed.y - y) ** 2));
  const angle = Math.atan2(2 * mean(seeds.map((seed) => (seed.x - x) * (seed.y - y))), spread) / 2;
  const line = { x, y, dx: Math.cos(angle), dy: Math.sin(angle) };

  const places = new Float64Array(seeds.map((seed) => alongOf(line, seed.x, seed.y))).sort();
  const widths = new Float64Array(seeds.map((seed) => seed.width)).sort();
  const width = mean([...widths.subarray(0.25 * widths.length, 0.9 * widths.length)]);
  const samples = range(15).map((index) => places[Math.floor(((index + 0.5) / 15) * places.length)]!);
  const profile = range(PROFILE_STEPS + 1).map((step) => {
    const colours = samples.map((along) =>
      surface.colour(...placeOn(line, along, (step / PROFILE_STEPS - 0.5) * width)),
    );
    return range(3).map((channel) => median(colours.map((colour) => colour[channel]!))) as Colour;
  });
  return { ...line, from: places[0]!, to: places.at(-1)!, width, profile };
}
