import { Failure } from '../../../contracts/messages/failure.ts';
import { distance, type Point, rotate } from '../../../contracts/messages/geometry.ts';
import type { Random } from '../../../lib/geometry/random.ts';
import { plus } from '../../../lib/geometry/vectors.ts';
import type { Colour } from '../rules/board.ts';
import type { Layout } from '../rules/layout.ts';
import { inAnyDirection } from './sheet.ts';

export const STONE_HEIGHT_MM = 4.5;
const TRAY_GAP_MM = 0.6;
const USUAL_TRAY_STONES = 60;
const SHAKES = 150;

export interface LyingStone {
  colour: Colour;
  at: Point;
}

/** The stones that lie on the bed. None ever overlaps another. */
export class Stones {
  readonly all = new Set<LyingStone>();

  constructor(readonly diameterMm: number) {}

  nearest(at: Point): { stone: LyingStone; distanceMm: number } | undefined {
    let [nearest, least] = [undefined as LyingStone | undefined, Infinity];
    for (const stone of this.all) {
      const squared = (stone.at[0] - at[0]) ** 2 + (stone.at[1] - at[1]) ** 2;
      if (squared < least) [nearest, least] = [stone, squared];
    }
    return nearest && { stone: nearest, distanceMm: Math.sqrt(least) };
  }

  hasRoomAt(at: Point): boolean {
    return (this.nearest(at)?.distanceMm ?? Infinity) >= this.diameterMm;
  }

  /** Where there is no room, the stone slides to the nearest place that has. */
  put(colour: Colour, wanted: Point): void {
    let at = wanted;
    // A spiral whose turns lie a tenth of a millimetre apart.
    for (let angle = 0; !this.hasRoomAt(at); angle += 0.2) at = plus(wanted, rotate([angle / 63, 0], angle));
    this.all.add({ colour, at });
  }
}

/** Where centres can be, and the rows and columns in which the most stones fit. */
function traySlots({ tray, stoneMm }: Layout) {
  const spans = [tray.xMm, tray.yMm].map(([low, high]): Point => [low + stoneMm / 2, high - stoneMm / 2]);
  const [xs, ys] = spans.map(([low, high]) => {
    const gaps = Math.floor((high - low) / (stoneMm + TRAY_GAP_MM));
    return Array.from({ length: gaps + 1 }, (_, slot) => low + ((high - low) * slot) / gaps);
  });
  return { spans, slots: xs!.flatMap((x) => ys!.map((y): Point => [x, y])) };
}

export function stonesForTray(layout: Layout, wanted?: number): number {
  const capacity = traySlots(layout).slots.length;
  if (wanted === undefined) return Math.min(capacity, USUAL_TRAY_STONES);
  if (wanted <= capacity) return wanted;
  throw new Failure('bad-input', `The tray holds ${capacity} stones of ${layout.stoneMm} mm, not ${wanted}.`);
}

/** Laid in rows and then shaken, since stones that are dropped one by one jam long before the tray is full. */
export function scatterInTray(layout: Layout, count: number, random: Random): Point[] {
  const { spans, slots: places } = traySlots(layout);
  while (places.length > count) places.splice(Math.floor(random.next() * places.length), 1);
  for (let shake = 0; shake < SHAKES; shake++) {
    places.forEach((from, index) => {
      const to = plus(from, inAnyDirection(random.between(0, layout.stoneMm / 3), random));
      const isInside = spans.every(([low, high], axis) => to[axis]! >= low && to[axis]! <= high);
      const isClear = (other: Point) => other === from || distance(other, to) >= layout.stoneMm + TRAY_GAP_MM;
      if (isInside && places.every(isClear)) places[index] = to;
    });
  }
  return places;
}
