import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import { meetingOf, type Segment } from '../rules/segments.ts';

export const LAYOUTS = ['heap', 'heap', 'strewn', 'strewn', 'fan', 'side by side'] as const;

const TRIES = 30;

/** Up to `count` sticks, each wholly on the table, and each on top of those before it. */
export function layOut(
  dice: Dice,
  layout: (typeof LAYOUTS)[number],
  count: number,
  table: Point,
  anyLength: () => number,
  widthPx: number,
): Segment[] {
  const centre = table.map((side) => side * dice.between(0.42, 0.58)) as Point;
  const spread = dice.between(0.12, 0.3);
  // People lay things down square to the table, where they look most like the lines of a grid.
  const isSquare = layout !== 'fan' && dice.chance(0.4);
  const laid: Segment[] = [];
  const propose = (): Segment => {
    const length = anyLength();
    const last = laid.at(-1);
    if (last && layout === 'side by side' && dice.chance(0.65)) return beside(dice, last, length, widthPx);
    const turn =
      isSquare && dice.chance(0.75)
        ? (dice.whole(0, 3) * Math.PI) / 2 + dice.around(0.08)
        : dice.between(0, 2 * Math.PI);
    if (layout === 'heap')
      return around(stepped(centre, dice.around(Math.PI), dice.between(0, 2 * spread) * length), turn, length);
    if (layout === 'fan')
      return around(stepped(centre, turn + dice.around(0.5), dice.between(0.2, 0.6) * length), turn, length);
    return around(table.map((side) => dice.between(0, side)) as Point, turn, length);
  };
  const isOnTable = (end: Point) => end.every((at, axis) => Math.abs(at / table[axis]! - 0.5) < 0.46);
  for (let left = count * TRIES; left > 0 && laid.length < count; left--) {
    const stick = propose();
    const isClear = laid.every((other) => !wouldRollOff(stick, other, widthPx));
    if (isClear && isOnTable(stick.a) && isOnTable(stick.b)) laid.push(stick);
  }
  return laid.length > 0 ? laid : [around([table[0] / 2, table[1] / 2], 0, anyLength())];
}

const turnOf = ({ a, b }: Segment) => Math.atan2(b[1] - a[1], b[0] - a[0]);

const stepped = ([x, y]: Point, turn: number, by: number): Point => [x + by * Math.cos(turn), y + by * Math.sin(turn)];

const around = (middle: Point, turn: number, length: number): Segment => ({
  a: stepped(middle, turn, -length / 2),
  b: stepped(middle, turn, length / 2),
});

function beside(dice: Dice, other: Segment, length: number, widthPx: number): Segment {
  const turn = turnOf(other);
  const middle = stepped(other.a, turn, distance(other.a, other.b) * dice.between(0.35, 0.65));
  const apart = widthPx * dice.pick([-1, 1]) * dice.pick([1.02, 1.02, dice.between(1.1, 3)]);
  return around(stepped(middle, turn + Math.PI / 2, apart), turn + dice.pick([0, Math.PI]), length);
}

/** A stick does not stay on top of one that it nearly runs along. */
const wouldRollOff = (one: Segment, other: Segment, widthPx: number) =>
  Math.abs(Math.sin(turnOf(one) - turnOf(other))) < 0.12 && meetingOf(one, other).apart < widthPx;
