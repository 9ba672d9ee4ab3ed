export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** NaN for no values. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const rank = share * (sorted.length - 1);
  const [below = NaN, above = NaN] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  return below + (above - below) * (rank % 1);
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

export const range = (count: number, first = 0): number[] => Array.from({ length: count }, (_, i) => first + i);

/** The line y(x) through the medians of slope and height, which ignores up to a quarter of wild points. */
export function robustLine(points: readonly (readonly [number, number])[]): (x: number) => number {
  const slope = median(points.flatMap(([x0, y0], i) => points.slice(i + 1).map(([x1, y1]) => (y1 - y0) / (x1 - x0))));
  const height = median(points.map(([x, y]) => y - slope * x));
  return (x) => height + slope * x;
}
