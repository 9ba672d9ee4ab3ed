import type { Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import type { Box } from '../../../lib/imaging/grid/grid.ts';
import { anyWords, type Brush } from '../../../lib/specimens/brush.ts';
import { css, lightnessOf, mixed } from '../../../lib/specimens/colours.ts';
import { type Dice, grey, type Rgb } from '../../../lib/specimens/dice.ts';
import type { Face } from '../../../lib/specimens/fonts.ts';
import { asRect, type Layout } from './layout.ts';
import { disc, outline, write } from './paint.ts';
import type { Theme } from './themes.ts';

/** What surrounds a drawn board: a window's panels and buttons, or a book's text. */
export function paintPage(
  brush: Brush,
  { page, board }: Layout,
  { form, ground }: Theme,
  face: Face,
  dice: Dice,
): void {
  const paper = lightnessOf(ground) > 0.8 ? ground : grey(1);
  const colour =
    form === 'book' ? paper : dice.pick([ground, ground, grey(0.94), grey(1), grey(0.12), dice.anyColour()]);
  brush.fillStyle = css(colour);
  brush.fillRect(page.left - 1, page.top - 1, page.right - page.left + 2, page.bottom - page.top + 2);
  const panels = [
    { ...page, bottom: board.top },
    { ...page, top: board.bottom },
    { ...board, left: page.left, right: board.left },
    { ...board, left: board.right, right: page.right },
  ];
  for (const panel of panels.filter((box) => Math.min(...asRect(box).slice(2)) > 1)) {
    const own = form === 'program' && dice.chance(0.4) ? dice.anyColour() : colour;
    brush.fillStyle = css(own);
    brush.fillRect(...asRect(panel));
    const ink = grey(lightnessOf(own) < 0.45 ? 0.92 : 0.08);
    if (form === 'book' || dice.chance(0.4)) paintText(brush, panel, ink, face, dice);
    else paintControls(brush, panel, mixed(own, ink, dice.between(0.1, 0.5)), ink, face, dice);
  }
}

function paintText(brush: Brush, panel: Box, ink: Rgb, face: Face, dice: Dice): void {
  const [left, top, width, height] = asRect(panel);
  const pitch = Math.max(dice.scale(0.6, 1.6), height / 14);
  brush.fillStyle = css(ink);
  for (let y = top + 0.7 * pitch; y < top + height - 0.5 * pitch; y += pitch)
    write(brush, anyWords(dice, Math.ceil(width / pitch / 2)), [left + width / 2, y], face, 0.7 * pitch, width - 0.5);
}

function paintControls(brush: Brush, panel: Box, fill: Rgb, ink: Rgb, face: Face, dice: Dice): void {
  const [left, top, width, height] = asRect(panel);
  const count = dice.whole(2, 6);
  const [wide, high] = width > height ? [width / count, Math.min(height, 1.8)] : [width, Math.min(height / count, 1.8)];
  const rounding = dice.between(0, 0.4);
  for (const index of range(count)) {
    const at: Point =
      width > height ? [left + (index + 0.5) * wide, top + height / 2] : [left + width / 2, top + (index + 0.5) * high];
    if (dice.chance(0.3)) {
      disc(brush, at, dice.between(0.3, 0.48) * Math.min(wide, high), css(grey(dice.pick([0.05, 0.97]))));
      outline(brush, 0.04, css(ink));
      continue;
    }
    brush.beginPath();
    brush.roundRect(at[0] - 0.45 * wide, at[1] - 0.38 * high, 0.9 * wide, 0.76 * high, rounding);
    brush.fillStyle = css(fill);
    brush.fill();
    brush.fillStyle = css(ink);
    write(brush, anyWords(dice, 1), at, face, 0.4 * high, 0.8 * wide);
  }
}

/** A maker's name, where the margin has room for it. */
export function paintBrand(
  brush: Brush,
  { board, cells, labels }: Layout,
  { ink }: Theme,
  face: Face,
  dice: Dice,
): void {
  const room = board.bottom - cells;
  if (room < 0.8 || labels.bottom || !dice.chance(0.4)) return;
  brush.fillStyle = css(dice.chance(0.6) ? ink : dice.anyColour());
  write(brush, anyWords(dice, dice.whole(1, 5)), [cells / 2, cells + 0.62 * room], face, 0.45 * room, cells);
}
