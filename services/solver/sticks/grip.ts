import type { Point } from '../../../contracts/geometry.ts';
import type { Stick } from '../../../contracts/sticks/scene.ts';
import { distanceTo, pointOn } from '../../../contracts/sticks/segments.ts';

/** The jaws need this many widths between the grip and the axis of any other stick. */
const JAW_ROOM = 2.5;
/** Shares of the length, from the balance point outwards. */
const PLACES = Array.from({ length: 41 }, (_, index) => 0.5 + 0.02 * Math.ceil(index / 2) * (-1) ** index);

export interface Grip {
  point: Point;
  /** From 0 at the balance point with room to spare, to 1 with no room anywhere. */
  awkwardness: number;
}

export function gripOf(stick: Stick, others: Stick[]): Grip {
  let best = { point: stick.a, awkwardness: Infinity };
  for (const share of PLACES) {
    const point = pointOn(stick, share);
    const room = Math.min(1, ...others.map((other) => distanceTo(other, point) / (JAW_ROOM * stick.widthPx)));
    const awkwardness = Math.min(1, 0.5 * Math.abs(share - 0.5) + (room < 1 ? 1 - 0.75 * room : 0));
    if (awkwardness < best.awkwardness) best = { point, awkwardness };
    if (room === 1) break;
  }
  return best;
}
