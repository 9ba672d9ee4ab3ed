import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Point } from '../../../../contracts/messages/geometry.ts';
import { type Dice, noise } from '../../../../lib/specimens/dice.ts';
import { anyHand, type Face, fontOf } from '../../../../lib/specimens/fonts.ts';
import type { Styles } from '../../../../lib/specimens/specimen.ts';

/** The ways to write each digit. A stroke is a curve through points, each an x and a y from 0 to 9; a bar lifts the pen. */
const WAYS = [
  ['50 13 17 59 87 83 40'],
  ['50 49', '23 60|60 59', '32 50|50 59|29 89'],
  ['12 40 82 55 19|19 58 99', '12 50 73 48 18 26 58 99', '10 80|80 19|19 99'],
  ['11 50 72 34|34 86 69 18', '10 80|80 34|34 86 69 18'],
  ['60 06|06 96|63 69', '20 15|15 85|70 69', '60 06|06 96|60 69'],
  ['20 80|20 14|14 54 86 59 18', '80 20|20 24 64 87 49 18'],
  ['70 32 16 49 87 65 26', '60 24 28 69 76 45 38'],
  ['10 80|80 39', '10 80|80 39|25 85', '12 10|10 80|80 55 49'],
  ['71 40 22 55 77 49 27 54 71', '50 22 54 72 50|54 17 59 87 54'],
  ['71 40 12 34 72|71 69', '71 40 12 45 82|81 77 49 18'],
];

export interface Hand {
  /** In place of the strokes above. */
  face?: Face;
  ink: string;
  /** In cells, as are the others. */
  height: number;
  nib: number;
  slant: number;
  /** A digit's width over its height. */
  breadth: number;
  unsteadiness: number;
}

export const anyWriter = (dice: Dice, styles: Styles, ink: string): Hand => ({
  face: dice.chance(0.3) ? anyHand(dice, styles) : undefined,
  ink,
  height: dice.between(0.45, 0.78),
  nib: dice.scale(0.025, 0.07),
  slant: dice.between(-0.15, 0.35),
  breadth: dice.between(0.45, 0.75),
  unsteadiness: dice.between(0.04, 0.13),
});

/** `height` is in the pen's units, as `nib` is. */
export function handwrite(pen: SKRSContext2D, dice: Dice, hand: Hand, digits: string, [x, y]: Point): void {
  const { face, height, breadth, unsteadiness } = hand;
  if (face) return letter(pen, dice, { ...hand, face }, digits, [x, y]);
  Object.assign(pen, { strokeStyle: hand.ink, lineWidth: hand.nib * dice.between(0.8, 1.2), lineCap: 'round' });
  pen.beginPath();
  for (const [index, digit] of digits.split('').entries()) {
    const [middle, slant] = [
      x + (index - (digits.length - 1) / 2) * height * breadth * 1.15,
      hand.slant + dice.around(0.1),
    ];
    const start = dice.between(0, 100);
    const placed = (point: string): Point => {
      const [u, v] = [Number(point[0]) / 9 - 0.5, Number(point[1]) / 9 - 0.5];
      const astray = (offset: number) => unsteadiness * noise(start + offset + 2 * u, start + 2 * v);
      return [middle + height * (u * breadth - v * slant + astray(0)), y + height * (v + astray(9))];
    };
    for (const stroke of dice.pick(WAYS[Number(digit)]!).split('|')) curveThrough(pen, stroke.split(' ').map(placed));
  }
  pen.stroke();
}

function letter(
  pen: SKRSContext2D,
  dice: Dice,
  { face, ink, height, slant }: Required<Hand>,
  digits: string,
  at: Point,
) {
  pen.save();
  Object.assign(pen, { font: fontOf(face, 40), fillStyle: ink, textAlign: 'center', textBaseline: 'alphabetic' });
  const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = pen.measureText(digits);
  const scale = height / (above + below);
  pen.transform(scale * dice.between(0.8, 1), scale * dice.around(0.1), -scale * slant * 0.5, scale, ...at);
  pen.fillText(digits, 0, (above - below) / 2);
  pen.restore();
}

function curveThrough(pen: SKRSContext2D, points: Point[]): void {
  const handle = (at: number, sign: number): Point => {
    const [before, here, after] = [points[at - 1] ?? points[at]!, points[at]!, points[at + 1] ?? points[at]!];
    return [here[0] + (sign * (after[0] - before[0])) / 5, here[1] + (sign * (after[1] - before[1])) / 5];
  };
  pen.moveTo(...points[0]!);
  for (let at = 1; at < points.length; at++) pen.bezierCurveTo(...handle(at - 1, 1), ...handle(at, -1), ...points[at]!);
}
