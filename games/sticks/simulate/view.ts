import type { Point } from '../../../contracts/messages/geometry.ts';
import { meetingOf } from '../rules/segments.ts';
import type { Pile } from '../schemas/scene.ts';
import type { LyingStick, Place } from './pile.ts';
import { STICK } from './sets.ts';

/** The table from straight above. */
export interface View {
  widthPx: number;
  heightPx: number;
  pxPerMm: number;
  centreMm: Point;
}

const MARGIN_MM = 25;

/** Takes in all of the sticks. */
export function viewOf(sticks: LyingStick[], widthPx: number, heightPx: number): View {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = sticks.flatMap(({ a, b }) => [a[axis]!, b[axis]!]);
    return [Math.min(...values) - MARGIN_MM, Math.max(...values) + MARGIN_MM];
  }) as [Point, Point];
  const pxPerMm = Math.min(widthPx / (right - left), heightPx / (bottom - top));
  return { widthPx, heightPx, pxPerMm, centreMm: [(left + right) / 2, (top + bottom) / 2] };
}

export const pixelOf = ({ widthPx, heightPx, pxPerMm, centreMm }: View, [x, y]: Place): Point => [
  widthPx / 2 + (x - centreMm[0]) * pxPerMm,
  heightPx / 2 + (y - centreMm[1]) * pxPerMm,
];

/** What a faultless reader would see. */
export function truePile(lying: LyingStick[], view: View, thicknessMm = STICK.thicknessMm): Pile {
  const widthPx = thicknessMm * view.pxPerMm;
  const sticks = lying.map(({ id, a, b }) => ({
    id,
    a: pixelOf(view, a),
    b: pixelOf(view, b),
    widthPx,
    colour: '#808080',
  }));
  const heightOf = ({ a, b }: LyingStick, share: number) => a[2] + (b[2] - a[2]) * share;
  const crossings = sticks.flatMap((one, first) =>
    sticks.slice(0, first).flatMap((other, second) => {
      const { apart, onFirst, onSecond } = meetingOf(one, other);
      if (apart > 0.9 * widthPx) return [];
      const isOnTop = heightOf(lying[first]!, onFirst) > heightOf(lying[second]!, onSecond);
      return [{ top: (isOnTop ? one : other).id, bottom: (isOnTop ? other : one).id, confidence: 1 }];
    }),
  );
  return { sticks, crossings };
}

/** The same, in the table's millimetres. */
export const trueTopView = (lying: LyingStick[], thicknessMm?: number): Pile =>
  truePile(lying, { widthPx: 0, heightPx: 0, pxPerMm: 1, centreMm: [0, 0] }, thicknessMm);
