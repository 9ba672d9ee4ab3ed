import { type Point, rotate } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import type { Brush } from '../../../lib/specimens/brush.ts';
import { css, lightnessOf } from '../../../lib/specimens/colours.ts';
import { type Dice, grey, type Rgb } from '../../../lib/specimens/dice.ts';
import type { Face } from '../../../lib/specimens/fonts.ts';
import { disc, outline, trace, write } from './paint.ts';
import type { Stone } from './stones.ts';
import type { Theme } from './themes.ts';

const SIGNS = ['triangle', 'square', 'circle', 'circle', 'cross', 'plus'] as const;
const ACCENTS: Rgb[] = [
  [0.9, 0.1, 0.1],
  [1, 0.25, 0.15],
  [0.1, 0.3, 0.95],
  [0.1, 0.7, 0.2],
  [0.9, 0.2, 0.8],
  [1, 0.7, 0.1],
];
const LETTERS = 'ABCDEFGHXYZabcdefgxyz';

interface Sign {
  shape: (typeof SIGNS)[number];
  radius: number;
  isFilled: boolean;
  width: number;
}

/** In radii of a stone. A filled one is small, so that the stone's own colour prevails. */
function anySign(dice: Dice): Sign {
  const [shape, isFilled] = [dice.pick(SIGNS), dice.chance(0.35)];
  const radius = (isFilled ? dice.between(0.15, 0.4) : dice.between(0.4, 0.7)) * (shape === 'triangle' ? 1.35 : 1);
  return { shape, radius, isFilled, width: dice.between(0.08, 0.22) };
}

function paintSign(brush: Brush, { shape, radius, isFilled, width }: Sign, colour: string): void {
  const around = (count: number, first: number) =>
    range(count).map((i) => rotate([0, -radius], first + (2 * Math.PI * i) / count));
  if (shape === 'circle') disc(brush, [0, 0], radius);
  else if (shape === 'triangle') trace(brush, around(3, 0));
  else if (shape === 'square') trace(brush, around(4, Math.PI / 4));
  else {
    const spokes = around(4, shape === 'cross' ? Math.PI / 4 : 0).flatMap((end): Point[] => [[0, 0], end]);
    trace(brush, spokes);
  }
  brush.fillStyle = colour;
  if (isFilled) brush.fill();
  outline(brush, width, colour);
}

/** Gives stones their move numbers and signs. */
export function markStones(stones: Stone[], face: Face, dice: Dice): void {
  const contrasting = ({ isBlack }: Stone) => css(grey(isBlack ? 1 : 0));
  const some = (share: number) => stones.filter(() => dice.chance(share));
  if (dice.chance(0.42)) {
    const numbered = some(dice.pick([1, 1, dice.next(), 8 / stones.length]));
    const [first, height] = [dice.pick([1, 1, dice.whole(1, 280)]), dice.between(0.85, 1.55)];
    const accent = dice.chance(0.12) && css(dice.pick(ACCENTS));
    const asLetters = dice.chance(0.08);
    for (const stone of numbered) {
      const number = first + dice.whole(0, numbered.length);
      const text = asLetters ? LETTERS[number % LETTERS.length]! : String(number);
      stone.mark = (brush) => {
        brush.fillStyle = accent || contrasting(stone);
        write(brush, text, [0, 0], face, height * (text.length > 2 ? 0.8 : 1), 1.6);
      };
    }
  }
  for (let kinds = dice.pick([0, 0, 1, 1, 2, 3]); kinds > 0; kinds--) {
    const [sign, accent] = [anySign(dice), dice.chance(0.45) && css(dice.pick(ACCENTS))];
    if (accent && dice.chance(0.25)) Object.assign(sign, { shape: 'circle', radius: 1, isFilled: false });
    for (const stone of some(dice.scale(1.5, 12) / stones.length))
      stone.mark = (brush) => paintSign(brush, sign, accent || contrasting(stone));
  }
}

/** Letters, numbers and small signs on points that hold no stone. */
export function markPoints(brush: Brush, points: Point[], { ground, material }: Theme, face: Face, dice: Dice): void {
  const plain = grey(lightnessOf(ground) < 0.4 ? 1 : 0);
  for (let kinds = dice.pick([0, 0, 0, 1, 1, 2]); kinds > 0; kinds--) {
    const sign = dice.chance(0.45) && anySign(dice);
    const colour = dice.pick([plain, plain, dice.pick(ACCENTS), sign ? grey(1) : plain]);
    const [blanked, height] = [dice.chance(sign ? 0.15 : 0.7) && dice.between(0.6, 1), dice.between(1, 1.9)];
    const [share, asNumbers] = [dice.scale(2, 25) / points.length, dice.chance(0.25)];
    for (const at of points.filter(() => dice.chance(share))) {
      brush.save();
      brush.transform(0.45, 0, 0, 0.45, ...at);
      if (blanked) disc(brush, [0, 0], blanked, css(ground, material === 'plain' ? 1 : 0.85));
      brush.fillStyle = css(colour);
      if (sign) paintSign(brush, { ...sign, radius: 0.85 * sign.radius }, css(colour));
      else write(brush, asNumbers ? String(dice.whole(1, 30)) : dice.pick([...LETTERS]), [0, 0], face, height, 1.7);
      brush.restore();
    }
  }
}
