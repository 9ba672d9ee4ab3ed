import { between, clamp, distance, type Point } from '../../contracts/messages/geometry.ts';
import { minus } from './vectors.ts';

export const sidesRound = <Corner>(corners: Corner[]): [Corner, Corner][] =>
  corners.map((corner, at) => [corner, corners[(at + 1) % corners.length]!]);

/** Positive if `b` lies clockwise of `a` in a picture. */
export const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];

export function boundsOf(points: Point[]): [least: Point, most: Point] {
  const extreme = (pick: typeof Math.min) => points.reduce(([x, y], at): Point => [pick(x, at[0]), pick(y, at[1])]);
  return [extreme(Math.min), extreme(Math.max)];
}

/** The area, and the middle of its mass. */
export function massOf(corners: Point[]): { centre: Point; area: number } {
  let [x, y, twice] = [0, 0, 0];
  for (const [a, b] of sidesRound(corners)) {
    twice += cross(a, b);
    x += (a[0] + b[0]) * cross(a, b);
    y += (a[1] + b[1]) * cross(a, b);
  }
  return { centre: [x / (3 * twice), y / (3 * twice)], area: Math.abs(twice) / 2 };
}

export function distanceToLine(at: Point, [a, b]: [Point, Point]): number {
  const along = ((at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1])) / distance(a, b) ** 2;
  return distance(at, between(a, b, clamp(along, 0, 1)));
}

/** How far a point lies inside; negative outside. */
export function depthIn(corners: Point[], at: Point): number {
  let [nearest, sign] = [Infinity, -1];
  for (const [a, b] of sidesRound(corners)) {
    nearest = Math.min(nearest, distanceToLine(at, [a, b]));
    if (a[1] > at[1] !== b[1] > at[1] && cross(minus(b, a), minus(at, a)) > 0 === b[1] > a[1]) sign = -sign;
  }
  return sign * nearest;
}

const WAYS = Array.from({ length: 16 }, (_, way): Point => [Math.cos(way * 0.4), Math.sin(way * 0.4)]);

/** The middle of the largest circle that fits in, and its radius. `depthAt` can leave out parts of the polygon. */
export function deepestIn(corners: Point[], depthAt = (at: Point) => depthIn(corners, at)): [Point, number] {
  const { centre, area } = massOf(corners);
  const deepest = (points: Point[]) =>
    points.map((at): [Point, number] => [at, depthAt(at)]).reduce((best, next) => (next[1] > best[1] ? next : best));
  let best = deepest([centre, ...corners.map((corner) => between(centre, corner, 0.75))]);
  for (let step = Math.sqrt(area) / 6; step > Math.sqrt(area) / 100; step *= 0.6) {
    const [[x, y]] = best;
    best = deepest([best[0], ...WAYS.map(([across, down]): Point => [x + step * across, y + step * down])]);
  }
  return best;
}
