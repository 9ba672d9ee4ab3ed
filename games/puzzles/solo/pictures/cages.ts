// Killer Sudoku, which is read only from its game ID, so the gate must tell it from the plain kind.
import { range } from '../../../../lib/geometry/statistics.ts';
import { css } from '../../../../lib/specimens/colours.ts';
import { grey } from '../../../../lib/specimens/dice.ts';
import { type Sheet, takeUpType } from './sheet.ts';

/** Dashed cages, each with its sum in its first cell. */
export function paintCages(sheet: Sheet, side: number): void {
  const { pen, dice, site } = sheet;
  const { left, top, cell } = site;
  const isDark = pen.getImageData(left + 0.2 * cell, top + 0.8 * cell, 1, 1).data[1]! < 110;
  const ink = grey(isDark ? dice.between(0.5, 1) : dice.between(0, 0.45));
  const [inset, alpha] = [dice.between(0.07, 0.13) * cell, dice.between(0.3, 1)];
  takeUpType(sheet, ink, dice.between(0.2, 0.32) * cell);
  Object.assign(pen, { strokeStyle: css(ink, alpha), lineWidth: Math.max(0.8, dice.scale(0.012, 0.03) * cell) });
  pen.setLineDash([dice.between(0.05, 0.12) * cell, dice.between(0.04, 0.08) * cell]);
  const free = new Set(range(side * side));
  for (const first of free) {
    const [x, y, step] = [first % side, Math.floor(first / side), dice.pick([1, side])];
    const most = Math.min(dice.whole(2, 4), side - (step === 1 ? x : y));
    let length = 1;
    while (length < most && free.delete(first + length * step)) length++;
    const [width, height] = step === 1 ? [length, 1] : [1, length];
    pen.strokeRect(
      left + x * cell + inset,
      top + y * cell + inset,
      width * cell - 2 * inset,
      height * cell - 2 * inset,
    );
    pen.fillText(String(dice.whole(3, 8 * length)), left + (x + 0.06) * cell, top + (y + 0.18) * cell);
  }
}
