import { Matrix, solve } from 'ml-matrix';
import { centroid, distance, type Point } from '../../../contracts/messages/geometry.ts';
import { mean } from '../../geometry/statistics.ts';

export interface Ellipse {
  centre: Point;
  longRadius: number;
  shortRadius: number;
  /** How far a point lies from the outline, near enough. */
  offBy: (point: Point) => number;
}

/** Undefined if the best conic through the points is no ellipse. */
export function fitEllipse(points: Point[]): Ellipse | undefined {
  const [mx, my] = centroid(points);
  const scale = mean(points.map((point) => distance(point, [mx, my])));
  const terms = points.map(([px, py]) => {
    const [x, y] = [(px - mx) / scale, (py - my) / scale];
    return [x * x, x * y, y * y, x, y];
  });
  const conic = solve(new Matrix(terms), Matrix.ones(points.length, 1), true).to1DArray();
  const [a, b, c, d, e] = conic as [number, number, number, number, number];
  const determinant = 4 * a * c - b * b;
  if (!(determinant > 0 && a > 0)) return undefined;

  const [x0, y0] = [(b * e - 2 * c * d) / determinant, (b * d - 2 * a * e) / determinant];
  const form = (x: number, y: number) => a * x * x + b * x * y + c * y * y;
  const level = 1 + form(x0, y0);
  const spread = Math.hypot(a - c, b);
  const centre: Point = [mx + x0 * scale, my + y0 * scale];
  return {
    centre,
    longRadius: scale * Math.sqrt((2 * level) / (a + c - spread)),
    shortRadius: scale * Math.sqrt((2 * level) / (a + c + spread)),
    offBy(point) {
      const share = Math.sqrt(form((point[0] - centre[0]) / scale, (point[1] - centre[1]) / scale) / level);
      return Math.abs(distance(point, centre) * (1 - 1 / share));
    },
  };
}
