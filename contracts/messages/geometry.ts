// The console loads this file. Schemas are marked as pure, so that its build drops them, and zod with them.
import { z } from 'zod';

export const Point = /* @__PURE__ */ z.tuple([/* @__PURE__ */ z.number(), /* @__PURE__ */ z.number()]);
export type Point = z.infer<typeof Point>;

/** Clockwise from the top left. */
export const Quad = /* @__PURE__ */ z.tuple([Point, Point, Point, Point]);
export type Quad = z.infer<typeof Quad>;

export type Mapping = (point: Point) => Point;

/** Math.hypot is several times slower, and the route over a large grid measures millions of legs. */
export const distance = (a: Point, b: Point): number => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

export const between = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

export const centroid = (points: readonly Point[]): Point => [
  points.reduce((sum, point) => sum + point[0], 0) / points.length,
  points.reduce((sum, point) => sum + point[1], 0) / points.length,
];

export const rotate = ([x, y]: Point, radians: number): Point => [
  x * Math.cos(radians) - y * Math.sin(radians),
  x * Math.sin(radians) + y * Math.cos(radians),
];

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals));

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export const mapQuad = (quad: Quad, mapping: Mapping): Quad => quad.map(mapping) as Quad;

export const scaledQuad = (quad: Quad, scale: number): Quad => mapQuad(quad, ([x, y]) => [x * scale, y * scale]);

export const sidesOf = ([a, b, c, d]: Quad): [Point, Point][] => [
  [a, b],
  [b, c],
  [c, d],
  [d, a],
];

export const shortestSide = (quad: Quad): number => Math.min(...sidesOf(quad).map(([a, b]) => distance(a, b)));

export const rectangle = (width: number, height: number, left = 0, top = 0): Quad => [
  [left, top],
  [left + width, top],
  [left + width, top + height],
  [left, top + height],
];

/** Positive when the corners run clockwise in a picture, where y points down. */
export const signedArea = (quad: Quad): number =>
  sidesOf(quad).reduce((sum, [a, b]) => sum + a[0] * b[1] - b[0] * a[1], 0) / 2;

export function isConvexClockwise(quad: Quad): boolean {
  return sidesOf(quad).every(([a, b], side) => {
    const c = quad[(side + 2) % 4]!;
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > 0;
  });
}

/** Of a convex quad, whichever way its corners run. */
export function isInside([x, y]: Point, quad: Quad): boolean {
  const turns = sidesOf(quad).map(([a, b]) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
  return turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0);
}

/** The perspective mapping that best takes four or more points to their partners. */
export function fitHomography(from: readonly Point[], to: readonly Point[]): Mapping {
  const source = normalisation(from);
  const target = normalisation(to);
  const equations = from.flatMap((point, index) => {
    const [x, y] = source.apply(point);
    const [u, v] = target.apply(to[index]!);
    return [
      [x, y, 1, 0, 0, 0, -u * x, -u * y, u],
      [0, 0, 0, x, y, 1, -v * x, -v * y, v],
    ];
  });
  const h = leastSquares(equations);
  return (point) => {
    const [x, y] = source.apply(point);
    const w = h[6]! * x + h[7]! * y + 1;
    return target.undo([(h[0]! * x + h[1]! * y + h[2]!) / w, (h[3]! * x + h[4]! * y + h[5]!) / w]);
  };
}

/** Centres and scales the points, without which the fit loses precision at pixel magnitudes. */
function normalisation(points: readonly Point[]): { apply: Mapping; undo: Mapping } {
  const [cx, cy] = centroid(points);
  const scale = Math.max(...points.map((point) => distance(point, [cx, cy]))) || 1;
  return {
    apply: ([x, y]) => [(x - cx) / scale, (y - cy) / scale],
    undo: ([x, y]) => [x * scale + cx, y * scale + cy],
  };
}

/** Each equation lists its coefficients, then its right-hand side. */
export function leastSquares(equations: number[][]): number[] {
  const unknowns = equations[0]!.length - 1;
  const rows = Array.from({ length: unknowns }, () => new Float64Array(unknowns + 1));
  for (const equation of equations) {
    for (let i = 0; i < unknowns; i++) {
      const factor = equation[i]!;
      const row = rows[i]!;
      if (factor !== 0) for (let j = i; j <= unknowns; j++) row[j]! += factor * equation[j]!;
    }
  }
  for (let i = 0; i < unknowns; i++) for (let j = 0; j < i; j++) rows[i]![j] = rows[j]![i]!;
  // The normal equations are positive definite, so elimination needs no row swaps.
  rows.forEach((pivot, i) => {
    if (Math.abs(pivot[i]!) < 1e-10) throw new RangeError('The points lie on one line.');
    for (const row of rows) {
      if (row === pivot) continue;
      const factor = row[i]! / pivot[i]!;
      for (let j = i; j <= unknowns; j++) row[j]! -= factor * pivot[j]!;
    }
  });
  return rows.map((row, i) => row[unknowns]! / row[i]!);
}
