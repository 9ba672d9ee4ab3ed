import { between, clamp, distance, type Point } from '../../../contracts/messages/geometry.ts';

export interface Segment {
  a: Point;
  b: Point;
}

/** Where two segments come nearest, as shares of the way from `a` to `b`. */
export interface Meeting {
  onFirst: number;
  onSecond: number;
  /** 0 where they cross. */
  apart: number;
}

export const lengthOf = ({ a, b }: Segment): number => distance(a, b);

/** Between the two ends that lie further apart, whichever way round the segments match best. */
export const gapBetween = (one: Segment, other: Segment): number =>
  Math.min(
    Math.max(distance(one.a, other.a), distance(one.b, other.b)),
    Math.max(distance(one.a, other.b), distance(one.b, other.a)),
  );

export const pointOn = ({ a, b }: Segment, share: number): Point => between(a, b, share);

export function nearestShare({ a, b }: Segment, [x, y]: Point): number {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  return clamp(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy), 0, 1);
}

export const distanceTo = (segment: Segment, point: Point): number =>
  distance(point, pointOn(segment, nearestShare(segment, point)));

export function meetingOf(first: Segment, second: Segment): Meeting {
  const [ux, uy] = [first.b[0] - first.a[0], first.b[1] - first.a[1]];
  const [vx, vy] = [second.b[0] - second.a[0], second.b[1] - second.a[1]];
  const [wx, wy] = [second.a[0] - first.a[0], second.a[1] - first.a[1]];
  const turn = ux * vy - uy * vx;
  const [onFirst, onSecond] = [(wx * vy - wy * vx) / turn, (wx * uy - wy * ux) / turn];
  if (onFirst >= 0 && onFirst <= 1 && onSecond >= 0 && onSecond <= 1) return { onFirst, onSecond, apart: 0 };

  const at = (onFirst: number, onSecond: number) => ({
    onFirst,
    onSecond,
    apart: distance(pointOn(first, onFirst), pointOn(second, onSecond)),
  });
  return [
    at(0, nearestShare(second, first.a)),
    at(1, nearestShare(second, first.b)),
    at(nearestShare(first, second.a), 0),
    at(nearestShare(first, second.b), 1),
  ].reduce((nearest, meeting) => (meeting.apart < nearest.apart ? meeting : nearest));
}
