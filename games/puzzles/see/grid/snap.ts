import {
  between,
  distance,
  isConvexClockwise,
  type Point,
  type Quad,
  sidesOf,
} from '../../../../contracts/messages/geometry.ts';
import { range, robustLine } from '../../../../lib/geometry/statistics.ts';
import { type Raster, sampleAt } from '../pixels/sampling.ts';

const PROBES_PER_SIDE = 24;
const STEP_PX = 0.5;

/** Moves each side onto the nearby edge from light outside to dark inside, to a fraction of a pixel. */
export function snapToBorder(grey: Raster, quad: Quad): Quad {
  const sides = sidesOf(quad).map(([from, to]) => snapSide(grey, from, to));
  const snapped = sides.map((side, index) => intersection(sides[(index + 3) % 4]!, side)) as Quad;
  return isConvexClockwise(snapped) ? snapped : quad;
}

function snapSide(grey: Raster, from: Point, to: Point): [Point, Point] {
  const length = distance(from, to);
  const outward: Point = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
  const shifted = ([x, y]: Point, px: number): Point => [x + outward[0] * px, y + outward[1] * px];
  const reach = Math.ceil(Math.max(3, 0.025 * length) / STEP_PX);

  const edge = robustLine(
    range(PROBES_PER_SIDE).map((probe) => {
      const share = 0.05 + (0.9 * probe) / (PROBES_PER_SIDE - 1);
      return [share, steepestRise(grey, between(from, to, share), outward, reach)] as const;
    }),
  );
  return [shifted(from, edge(0)), shifted(to, edge(1))];
}

/** How far along a way from a point, to either side, brightness rises most within two pixels. */
function steepestRise(grey: Raster, [x, y]: Point, [dx, dy]: Point, steps: number): number {
  let steepest = -Infinity;
  let foundPx = 0;
  for (let px = -steps * STEP_PX; px <= steps * STEP_PX; px += STEP_PX) {
    const rise =
      sampleAt(grey, x + dx * (px + 1), y + dy * (px + 1)) - sampleAt(grey, x + dx * (px - 1), y + dy * (px - 1));
    if (rise > steepest) [steepest, foundPx] = [rise, px];
  }
  return foundPx;
}

function intersection([a, b]: [Point, Point], [c, d]: [Point, Point]): Point {
  const cross = (p: Point, q: Point) => (q[0] - p[0]) * (d[1] - c[1]) - (q[1] - p[1]) * (d[0] - c[0]);
  return between(a, b, cross(a, c) / cross(a, b));
}
