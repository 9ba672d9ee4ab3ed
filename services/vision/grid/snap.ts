import {
  between,
  clamp,
  distance,
  isConvexClockwise,
  type Point,
  type Quad,
  sidesOf,
} from '../../../contracts/geometry.ts';
import { range, robustLine } from '../statistics.ts';

export interface GreyPixels {
  width: number;
  height: number;
  data: Uint8Array;
}

const PROBES_PER_SIDE = 24;
const STEP_PX = 0.5;

/** Moves each side onto the nearby edge from light outside to dark inside, to a fraction of a pixel. */
export function snapToBorder(grey: GreyPixels, quad: Quad): Quad {
  const sides = sidesOf(quad).map(([from, to]) => snapSide(grey, from, to));
  const snapped = sides.map((side, index) => intersection(sides[(index + 3) % 4]!, side)) as Quad;
  return isConvexClockwise(snapped) ? snapped : quad;
}

function snapSide(grey: GreyPixels, from: Point, to: Point): [Point, Point] {
  const length = distance(from, to);
  const outward: Point = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
  const shifted = ([x, y]: Point, px: number): Point => [x + outward[0] * px, y + outward[1] * px];
  const reach = Math.ceil(Math.max(3, 0.025 * length) / STEP_PX);
  const offsets = range(2 * reach + 1, -reach).map((step) => step * STEP_PX);

  const edge = robustLine(
    range(PROBES_PER_SIDE).map((probe) => {
      const share = 0.05 + (0.9 * probe) / (PROBES_PER_SIDE - 1);
      const at = between(from, to, share);
      const rises = offsets.map((px) => brightness(grey, shifted(at, px + 1)) - brightness(grey, shifted(at, px - 1)));
      return [share, offsets[rises.indexOf(Math.max(...rises))]!] as const;
    }),
  );
  return [shifted(from, edge(0)), shifted(to, edge(1))];
}

function brightness({ width, height, data }: GreyPixels, point: Point): number {
  const x = clamp(point[0] - 0.5, 0, width - 1.001);
  const y = clamp(point[1] - 0.5, 0, height - 1.001);
  const along = (index: number) => data[index]! + (data[index + 1]! - data[index]!) * (x % 1);
  const index = Math.floor(y) * width + Math.floor(x);
  return along(index) + (along(index + width) - along(index)) * (y % 1);
}

function intersection([a, b]: [Point, Point], [c, d]: [Point, Point]): Point {
  const cross = (p: Point, q: Point) => (q[0] - p[0]) * (d[1] - c[1]) - (q[1] - p[1]) * (d[0] - c[0]);
  return between(a, b, cross(a, c) / cross(a, b));
}
