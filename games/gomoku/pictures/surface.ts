import { type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import type { Brush } from '../../../lib/specimens/brush.ts';
import { css, shaded } from '../../../lib/specimens/colours.ts';
import { type Dice, grey } from '../../../lib/specimens/dice.ts';
import { paintGrain } from '../../../lib/specimens/grain.ts';
import { asRect, type Layout } from './layout.ts';
import { disc, outline, trace } from './paint.ts';
import type { Theme } from './themes.ts';

/** The bare board, before its lines. */
export function paintSurface(
  brush: Brush,
  { board, cells }: Layout,
  { form, material, ground }: Theme,
  dice: Dice,
): void {
  const [left, top, width, height] = asRect(board);
  const isFaded = form === 'program' && dice.chance(0.2);
  const fade = brush.createLinearGradient(left, top, dice.between(0, cells), cells);
  fade.addColorStop(0, css(shaded(ground, 1.08)));
  fade.addColorStop(1, css(shaded(ground, 0.85)));
  brush.fillStyle = isFaded ? fade : css(ground);
  brush.fillRect(left, top, width, height);
  if (material !== 'plain')
    paintGrain(brush, dice, material, dice.scale(0.05, material === 'wood' ? 0.45 : 0.28), asRect(board));
  if (form !== 'book' && dice.chance(0.3)) {
    brush.beginPath();
    brush.rect(left, top, width, height);
    const rim = dice.pick([shaded(ground, 0.6), shaded(ground, 1.2), grey(0.92), dice.anyColour()]);
    outline(brush, dice.between(0.1, 0.9) * Math.min(-left, -top, board.right - cells, board.bottom - cells), css(rim));
  }
}

/** Specks, stains, lines worn thin, tape, spots of sun and the seam of a board that folds. */
export function paintWear(brush: Brush, { board, cells }: Layout, { ground }: Theme, dice: Dice): void {
  const somewhere = (): Point => [dice.between(0, cells), dice.between(0, cells)];
  for (let specks = dice.chance(0.4) ? dice.whole(1, 15) : 0; specks > 0; specks--)
    disc(brush, somewhere(), dice.scale(0.02, 0.11), css(dice.anyColour(), dice.next()));
  for (let patches = dice.chance(0.3) ? dice.whole(1, 4) : 0; patches > 0; patches--) {
    const [at, radius] = [somewhere(), dice.scale(0.6, 4)];
    const [colour, strength] = dice.chance(0.7) ? [ground, dice.between(0.4, 0.85)] : [shaded(ground, 0.6), 0.3];
    const patch = brush.createRadialGradient(...at, 0, ...at, radius);
    patch.addColorStop(0.3, css(colour, strength));
    patch.addColorStop(1, css(colour, 0));
    disc(brush, at, radius, patch);
  }
  if (dice.chance(0.12)) paintTape(brush, cells, dice);
  if (dice.chance(0.16)) paintSunlight(brush, somewhere, dice);
  if (!dice.chance(0.15)) return;
  const [left, top, width, height] = asRect(board);
  const [seam, gap] = [cells / 2 + dice.pick([0, 0.5, dice.around(0.5)]), dice.scale(0.02, 0.09)];
  brush.fillStyle = css(shaded(ground, dice.pick([0.3, 0.6, 1.25])), 0.8);
  if (dice.chance(0.5)) brush.fillRect(left, seam - gap / 2, width, gap);
  else brush.fillRect(seam - gap / 2, top, gap, height);
}

/** Through leaves or blinds, or a lamp's image in the varnish. It is bright enough to pass for a white stone. */
function paintSunlight(brush: Brush, somewhere: () => Point, dice: Dice): void {
  const [colour, turn] = [dice.tinted([1, 0.95, 0.8], 0.1), dice.around(Math.PI)];
  for (let spots = dice.whole(1, 12); spots > 0; spots--) {
    const spot = brush.createRadialGradient(0, 0, 0, 0, 0, 1);
    spot.addColorStop(dice.between(0.2, 0.92), css(colour, dice.between(0.15, 0.85)));
    spot.addColorStop(1, css(colour, 0));
    brush.save();
    brush.translate(...somewhere());
    brush.rotate(turn + dice.around(0.5));
    brush.scale(dice.scale(0.5, 3.5), dice.scale(0.18, 1.8));
    brush.globalCompositeOperation = 'lighter';
    disc(brush, [0, 0], 1, spot);
    brush.restore();
  }
}

/** Crumpled and half clear, over the corners. */
export function paintTape(brush: Brush, cells: number, dice: Dice): void {
  const colour = dice.tinted([0.95, 0.94, 0.88], 0.06);
  for (const [x, y] of rectangle(cells + 0.6, cells + 0.6, -0.3, -0.3)) {
    for (let folds = dice.whole(0, 5); folds > 0; folds--) {
      trace(
        brush,
        [0, 1, 2, 3].map((): Point => [x + dice.around(0.9), y + dice.around(0.9)]),
      );
      brush.fillStyle = css(colour, dice.between(0.2, 0.6));
      brush.fill();
    }
  }
}
