import { distance, type Point } from '../../../contracts/messages/geometry.ts';

/** Finds the points near a place without looking at them all. */
export class Nearby {
  private readonly buckets = new Map<number, number[]>();

  constructor(
    private readonly points: Point[],
    private readonly bucketSide: number,
  ) {
    points.forEach(([x, y], index) => {
      const key = keyOf(Math.floor(x / bucketSide), Math.floor(y / bucketSide));
      if (!this.buckets.get(key)?.push(index)) this.buckets.set(key, [index]);
    });
  }

  /** Their indexes, nearest first. */
  within(at: Point, reach: number): number[] {
    const bucketOf = (coordinate: number) => Math.floor(coordinate / this.bucketSide);
    const found: number[] = [];
    for (let row = bucketOf(at[1] - reach); row <= bucketOf(at[1] + reach); row++) {
      for (let column = bucketOf(at[0] - reach); column <= bucketOf(at[0] + reach); column++) {
        for (const index of this.buckets.get(keyOf(column, row)) ?? []) {
          if (distance(at, this.points[index]!) <= reach) found.push(index);
        }
      }
    }
    return found.sort((a, b) => distance(at, this.points[a]!) - distance(at, this.points[b]!));
  }
}

/** One number for a pair of small whole numbers. */
export const keyOf = (column: number, row: number): number => row * 8192 + column;
