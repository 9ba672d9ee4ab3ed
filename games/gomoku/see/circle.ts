import { centroid, distance, leastSquares, type Point } from '../../../contracts/messages/geometry.ts';
import { quantile } from '../../../lib/geometry/statistics.ts';

export interface Circle {
  centre: Point;
  radius: number;
}

const MIN_POINTS = 8;

/** Drops the furthest points until the rest lie within the tolerance, and says how many those are. */
export function fitCircle(rim: Point[], tolerance: number): (Circle & { points: number }) | undefined {
  for (let points = rim; points.length >= MIN_POINTS;) {
    const [mx, my] = centroid(points);
    const equations = points.map(([x, y]) => [2 * (x - mx), 2 * (y - my), 1, (x - mx) ** 2 + (y - my) ** 2]);
    const [a, b, c] = leastSquares(equations) as [number, number, number];
    const circle: Circle = { centre: [mx + a, my + b], radius: Math.sqrt(c + a * a + b * b) };
    const errors = points.map((point) => Math.abs(distance(point, circle.centre) - circle.radius));
    if (Math.max(...errors) <= tolerance) return { ...circle, points: points.length };
    const limit = Math.max(tolerance, quantile(errors, 0.92));
    points = points.filter((_, index) => errors[index]! < limit);
  }
  return undefined;
}
