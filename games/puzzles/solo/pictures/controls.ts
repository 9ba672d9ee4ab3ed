// What an app shows around its puzzle.
import { range } from '../../../../lib/geometry/statistics.ts';
import { css, mixed } from '../../../../lib/specimens/colours.ts';
import type { Rgb } from '../../../../lib/specimens/dice.ts';
import { anyWords, type Area, quadOf, type Sheet, takeUpType, within } from './sheet.ts';

export interface Palette {
  /** Of a cell. */
  ground: Rgb;
  ink: Rgb;
  accent: Rgb;
  backdrop: Rgb;
}

const SIGNS = '<>x+?i=#'.split('');

export function paintControls(sheet: Sheet, side: number, palette: Palette): void {
  const { dice, beside } = sheet;
  const { above, below, left, right } = beside;
  const [span, top] = [above[2], sheet.site.top];
  const digits = range(side, 1).map(String);
  within(sheet, above, () => titles(sheet, above, palette));
  within(sheet, below, () => {
    const columns = dice.pick([side, side, side + 1, Math.ceil(side / 2), Math.ceil(side / 2), 3]);
    const rows = Math.ceil(side / columns);
    const height = Math.min(below[3] * 0.7, rows * (span / 9) * dice.pick([1, dice.between(0.9, 1.5)]));
    const [keys, tools] = dice.chance(0.6) ? [0, height * 1.08] : [span / 7, 0];
    keypad(sheet, [below[0], below[1] + keys, span, height], columns, digits, palette);
    keypad(sheet, [below[0], below[1] + tools, span, span / 8], dice.whole(3, 6), SIGNS.slice(0, 3), palette);
  });
  within(sheet, right, () => {
    const columns = dice.whole(2, 3);
    const pitch = sheet.site.cell * dice.pick([1, 2, dice.between(1, 2)]);
    const [width, height] = [Math.min(right[2], columns * pitch), Math.min(span, Math.ceil(side / columns) * pitch)];
    keypad(sheet, [right[0], top, width, height], columns, digits, palette);
  });
  within(sheet, left, () => {
    const width = Math.min(left[2], span * dice.between(0.1, 0.25));
    if (dice.chance(0.6))
      keypad(sheet, [left[2] - width, top, width, span], 1, SIGNS.slice(0, dice.whole(4, 8)), palette);
  });
}

function titles(sheet: Sheet, [left, , width, height]: Area, { ground, ink, accent }: Palette): void {
  const { pen, dice } = sheet;
  const size = width * dice.between(0.03, 0.055);
  const bar = Math.min(height, size * dice.between(2, 5));
  const hasBar = dice.chance(0.5);
  pen.fillStyle = css(accent);
  if (hasBar) pen.fillRect(left, 0, width, bar);
  takeUpType(sheet, hasBar ? ground : ink, size * 1.3);
  pen.fillText(anyWords(dice, 2), left + size, bar / 2);
  takeUpType(sheet, mixed(ink, ground, 0.3), size);
  if (height > bar + size)
    for (const at of [0, 0.4, 0.8]) pen.fillText(anyWords(dice, 1), left + at * width, height - size * 0.6);
}

function keypad(sheet: Sheet, area: Area, columns: number, labels: string[], { ground, ink, accent }: Palette): void {
  const { pen, dice } = sheet;
  const rows = Math.ceil(labels.length / columns);
  const [width, height] = [area[2] / columns, area[3] / rows];
  const size = Math.min(width, height);
  if (size < 12) return;
  const form = dice.pick(['bare', 'outlined', 'pale', 'solid']);
  const [gap, radius] = [size * dice.between(0.02, 0.1), size * dice.pick([0, 0.1, 0.2, 0.5])];
  const corners = labels.map(
    (_, at) => [area[0] + (at % columns) * width, area[1] + Math.floor(at / columns) * height] as const,
  );
  const face = css(form === 'pale' ? mixed(ground, accent, 0.2) : accent);
  Object.assign(pen, { fillStyle: face, strokeStyle: face, lineWidth: dice.between(1, 2.5) });
  pen.beginPath();
  for (const [x, y] of corners) pen.roundRect(x + gap, y + gap, width - 2 * gap, height - 2 * gap, radius);
  if (form === 'outlined') pen.stroke();
  else if (form !== 'bare') pen.fill();
  takeUpType(sheet, form === 'solid' ? ground : dice.pick([ink, accent]), size * dice.between(0.45, 0.8), 'center');
  for (const [at, [x, y]] of corners.entries()) pen.fillText(labels[at]!, x + width / 2, y + height / 2);
  if (rows > 2 && columns > 2) sheet.otherLattices.push(quadOf(area));
}
