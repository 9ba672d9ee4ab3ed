import { type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import type { Brush } from '../../../lib/specimens/brush.ts';
import { css } from '../../../lib/specimens/colours.ts';
import { type Dice, grey } from '../../../lib/specimens/dice.ts';
import { asRect, type Layout } from './layout.ts';
import { disc, outline } from './paint.ts';
import type { Theme } from './themes.ts';

/** What makers and owners put around the lines: ornaments, ticks, tape, and tags for other people's cameras. */
export function paintMargins(brush: Brush, { board, cells, labels }: Layout, { ink }: Theme, dice: Dice): void {
  const room = Math.min(-board.left, -board.top, board.right - cells, board.bottom - cells);
  if (room < 0.7 || labels.left || labels.right || labels.top) return;
  const colour = css(dice.chance(0.5) ? ink : dice.anyColour());
  const [left, top, width, height] = asRect(board);
  const side = Math.min(room - 0.4, 1.4);
  const odds = dice.next();
  if (odds < 0.15) {
    for (const y of range(Math.floor(cells / side)).filter(() => dice.chance(0.7)))
      for (const x of [left + 0.05, board.right - side - 0.05]) paintScrawl(brush, [x, y * side], side, colour, dice);
  } else if (odds < 0.24) {
    for (const at of rectangle(width - side, height - side, left, top)) paintTag(brush, at, side, dice);
  } else if (odds < 0.32) {
    for (const [x, y] of rectangle(width - side, height - side, left + side / 2, top + side / 2))
      disc(brush, [x, y], dice.between(0.3, 0.5) * side, css(dice.anyColour()));
  } else if (odds < 0.38) {
    const reach = dice.between(0.1, 0.35);
    brush.beginPath();
    for (const line of range(cells + 1)) {
      for (const from of [-reach, cells]) {
        brush.rect(from, line, reach, 0);
        brush.rect(line, from, 0, reach);
      }
    }
    outline(brush, 0.035, css(ink));
  }
}

/** Like a Chinese character, of which the fonts have none. */
function paintScrawl(brush: Brush, [x, y]: Point, side: number, colour: string, dice: Dice): void {
  const along = () => side * dice.between(0.1, 0.9);
  brush.beginPath();
  for (const stroke of range(dice.whole(4, 9))) {
    const [across, down] = [along(), along()];
    brush.moveTo(x + across, y + down);
    brush.lineTo(x + (stroke % 3 === 0 ? across : along()), y + (stroke % 3 === 1 ? down : along()));
  }
  outline(brush, 0.07 * side, colour);
}

export function paintTag(brush: Brush, [x, y]: Point, side: number, dice: Dice): void {
  const bit = side / 7;
  brush.fillStyle = css(grey(0.95));
  brush.fillRect(x, y, side, side);
  brush.fillStyle = css(grey(0.05));
  for (const column of range(5, 1))
    for (const row of range(5, 1))
      if (column % 4 === 1 || row % 4 === 1 || dice.chance(0.5))
        brush.fillRect(x + column * bit, y + row * bit, bit, bit);
}
