import { type Point, radians, rotate } from '../../../../contracts/messages/geometry.ts';
import type { Random } from '../../../../lib/geometry/random.ts';
import { TOUCHED_Z_MM } from '../../../../lib/simulation/builds.ts';
import { BED_MM } from '../../../../lib/simulation/mechanics.ts';

export const PHONE = { widthMm: 78, heightMm: 158, thicknessMm: TOUCHED_Z_MM };
export const SCREEN = { widthMm: 71, heightMm: 142 };
/** What a browser leaves to a page, between its bars. */
export const PAGE = { widthMm: 71, heightMm: 114 };

export interface PhonePose {
  centre: Point;
  angle: number;
}

/** As a person would put it down: near the middle of the bed, and slightly askew. */
export const layPhone = (random: Random): PhonePose => ({
  centre: [BED_MM / 2 + random.between(-20, 20), BED_MM / 2 + random.between(-12, 12)],
  angle: radians(random.between(2, 9) * (random.next() < 0.5 ? -1 : 1)),
});

/** Millimetres from the middle of the phone, to its right and down its screen. */
export function onPhone({ centre, angle }: PhonePose, [x, y]: Point): Point {
  const [right, up] = rotate([x - centre[0], y - centre[1]], -angle);
  return [right, -up];
}

export const isWithin = ([x, y]: Point, { widthMm, heightMm }: typeof SCREEN): boolean =>
  Math.abs(x) <= widthMm / 2 && Math.abs(y) <= heightMm / 2;

/** The app is as large as fits between the bars, in the middle of the screen. */
export function canvasMmPerPx({ width, height }: { width: number; height: number }, isTurned = false): number {
  const [across, down] = isTurned ? [height, width] : [width, height];
  return Math.min(SCREEN.widthMm / across, (0.72 * SCREEN.heightMm) / down);
}
