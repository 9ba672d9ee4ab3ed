import type { Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import type { Brush } from '../../../lib/specimens/brush.ts';
import { css, mixed } from '../../../lib/specimens/colours.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import type { Face } from '../../../lib/specimens/fonts.ts';
import { asRect, grown, type Layout, SIDES, squareOf } from './layout.ts';
import { disc, outline, write } from './paint.ts';
import type { Theme } from './themes.ts';

export function paintLines(brush: Brush, layout: Layout, { form, ink }: Theme, dice: Dice): void {
  const { cells, cellPx, board, labels } = layout;
  const width = Math.max(dice.chance(0.85) ? dice.scale(0.02, 0.065) : dice.between(0.06, 0.12), 0.7 / cellPx[0]);
  const unevenness = dice.chance(0.2) ? 0.35 : 0;
  brush.fillStyle = css(ink);
  for (const line of range(cells + 1)) {
    const [across, down] = [width * (1 + dice.around(unevenness)), width * (1 + dice.around(unevenness))];
    brush.fillRect(-width / 2, line - across / 2, cells + width, across);
    brush.fillRect(line - down / 2, -width / 2, down, cells + width);
  }
  const frame = (gap: number, thickness: number) => {
    brush.beginPath();
    brush.rect(...asRect(grown(squareOf(cells), () => gap)));
    outline(brush, Math.min(thickness, 0.17), css(ink));
  };
  if (dice.chance(form === 'book' ? 0.7 : 0.3)) frame(0, width * dice.between(1.5, 3.2));
  const room = Math.min(-board.left, -board.top, board.right - cells, board.bottom - cells);
  if (dice.chance(0.16)) frame(Math.min(room, dice.between(0.12, 0.4)), width * dice.between(1, 3));
  else if (dice.chance(0.08)) frame(Math.max(room - 0.12, labels.left ?? 0), width * dice.between(0.8, 2));
  if (dice.chance(layout.inSquares ? 0.3 : 0.85)) paintStars(brush, cells, width, dice);
}

function paintStars(brush: Brush, cells: number, lineWidth: number, dice: Dice): void {
  const radius = Math.max(dice.scale(0.06, 0.19), 1.1 * lineWidth);
  const [inset, middle] = [cells > 10 ? 3 : cells > 5 ? 2 : 1, cells >> 1];
  const [hasSides, isSquare] = [dice.chance(cells > 14 ? 0.9 : 0.25), dice.chance(0.12)];
  for (const x of [inset, middle, cells - inset]) {
    for (const y of [inset, middle, cells - inset]) {
      if ((x === middle) !== (y === middle) && !hasSides) continue;
      if (isSquare) brush.fillRect(x - 0.8 * radius, y - 0.8 * radius, 1.6 * radius, 1.6 * radius);
      else disc(brush, [x, y], radius, brush.fillStyle);
    }
  }
}

export function paintCoordinates(brush: Brush, layout: Layout, { ground, ink }: Theme, face: Face, dice: Dice): void {
  const { size, cells, inSquares, labels } = layout;
  const letters = dice.pick(['ABCDEFGHJKLMNOPQRSTUVW', 'ABCDEFGHIJKLMNOPQRSTUV', 'abcdefghijklmnopqrstuv', '']);
  const [height, countsUp] = [dice.between(0.25, 0.62), dice.chance(0.7)];
  brush.fillStyle = css(mixed(ground, ink, dice.chance(0.3) ? 0.5 : 1));
  for (const side of SIDES) {
    const gap = labels[side];
    if (!gap) continue;
    const isColumn = side === 'left' || side === 'right';
    const outside = side === 'left' || side === 'top' ? -gap : cells + gap;
    for (const index of range(size)) {
      const along = index + (inSquares ? 0.5 : 0);
      const at: Point = isColumn ? [outside, along] : [along, outside];
      const text = isColumn ? (countsUp ? size - index : index + 1) : (letters[index] ?? index + 1);
      write(brush, String(text), at, face, height, 0.65);
    }
  }
}
