// Flat things with straight edges that hide a part of a grid, and leave the rest looking like a smaller one.
import { isInside, mapQuad, type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import { range } from '../../geometry/statistics.ts';
import { minus, plus } from '../../geometry/vectors.ts';
import type { Box } from '../../imaging/grid/grid.ts';
import { boxRound } from '../../imaging/grid/lattice.ts';
import { anyWords, type Brush, line, polygon } from '../brush.ts';
import { css, mixed, vivid } from '../colours.ts';
import { type Dice, grey } from '../dice.ts';
import { anyFace, fontOf } from '../fonts.ts';
import type { Specimen } from '../specimen.ts';
import type { Cover } from './intruders.ts';
import type { Subject } from './subject.ts';
import type { View } from './view.ts';

/** With the brush's font and colour, from a point of the canvas and along its rows. */
export function writeOnPage(brush: Brush, { toPicture }: View, text: string, at: Point, widest: number): void {
  const origin = toPicture(at);
  const [across, down] = [toPicture(plus(at, [widest, 0])), toPicture(plus(at, [0, 1]))];
  const [x, y] = minus(across, origin);
  brush.setTransform(x / widest, y / widest, ...minus(down, origin), ...origin);
  brush.fillText(text, 0, 0, widest);
  brush.resetTransform();
}

/** On a screen a dialog, a menu, a message or a keyboard; elsewhere a sheet of paper or a ruler. */
export function anyPanel({ canvas, medium }: Specimen, subject: Subject, view: View, dice: Dice): Cover {
  const grid = boxRound(subject.outline);
  const [width, height] = [grid.right - grid.left, grid.bottom - grid.top];
  const isOnScreen = medium === 'screen' || medium === 'file';
  const [x, y] = [grid.left + width * dice.between(0.3, 0.8), grid.top + height * dice.between(0.2, 0.8)];
  const [inset, beyond] = [dice.between(-0.1, 0.15) * width, isOnScreen ? 0 : width * 0.3];
  const whole = { left: -beyond, top: -beyond, right: canvas.width + beyond, bottom: canvas.height + beyond };
  const band = {
    left: Math.max(grid.left + inset, whole.left),
    right: Math.min(grid.right - inset, whole.right),
    top: y,
  };
  const { left, top, right, bottom } = dice.pick<Box>([
    { ...band, bottom: Math.min(y + height * dice.between(0.25, 0.7), whole.bottom) },
    { ...whole, top: y, bottom: Math.min(y + height * dice.between(0.08, 0.4), whole.bottom) },
    { ...whole, top: y },
    { ...whole, bottom: y },
    { ...whole, left: x, bottom: dice.pick([y, whole.bottom]) },
    { ...whole, right: x },
  ]);
  const quadOf = (...box: Parameters<typeof rectangle>) => mapQuad(rectangle(...box), view.toPicture);
  const quad = quadOf(right - left, bottom - top, left, top);
  const isDark = dice.chance(0.3);
  const ground = mixed(
    grey(isDark ? dice.between(0.05, 0.3) : dice.between(0.85, 1)),
    vivid(dice),
    dice.pick([0, 0, 0.15]),
  );
  const [ink, pitch] = [grey(isDark ? 0.9 : 0.1), width * dice.scale(0.06, 0.14)];
  const rows = range(Math.floor((bottom - top) / pitch)).map((row) => top + row * pitch);

  return {
    hides: (at) => isInside(at, quad),
    paint(brush) {
      if (isOnScreen && dice.chance(0.4))
        polygon(brush, quadOf(canvas.width, canvas.height), css(grey(0), dice.between(0.2, 0.6)));
      if (dice.chance(0.7)) line(brush, [...quad, quad[0]], dice.scale(2, 9), css(grey(0), dice.between(0.1, 0.4)));
      polygon(brush, quad, css(ground));
      if (isOnScreen && dice.chance(0.25)) {
        for (const [row, at] of rows.entries()) {
          for (let key = left + (row % 2) * pitch * 0.4; key + pitch * 0.8 < right; key += pitch * 0.8)
            polygon(
              brush,
              quadOf(pitch * 0.7, pitch * 0.8, key + pitch * 0.05, at + pitch * 0.1),
              css(mixed(ground, ink, 0.2)),
            );
        }
        return;
      }
      brush.font = fontOf(anyFace(dice, 'trained'), Math.round(pitch * 0.55));
      brush.fillStyle = css(ink);
      const share = dice.pick([0, 0.5, 0.9]);
      for (const at of rows.filter(() => dice.chance(share)))
        writeOnPage(
          brush,
          view,
          anyWords(dice, dice.whole(1, 5)),
          [left + pitch / 2, at + pitch * 0.75],
          Math.max(right - left - pitch, 1),
        );
    },
  };
}
