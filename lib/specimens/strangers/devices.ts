// Keys, icons and tables.
import type { Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../geometry/statistics.ts';
import { plus } from '../../geometry/vectors.ts';
import { anyWord, line, slab } from '../brush.ts';
import { css, mixed, vivid } from '../colours.ts';
import { grey } from '../dice.ts';
import { CAPITALS, ICONS } from './marks.ts';
import { anySheet, latticeOfMiddles, middleOf, rule, type Sheet, SIGNS, type Stranger, tile } from './sheet.ts';

const KEYPADS = [
  ['123', '456', '789'],
  ['789', '456', '123'],
  ['123', '456', '789', '*0#'],
  ['123', '456', '789', ' 0 '],
  ['123', '456', '789', 'C0<'],
  ['123A', '456B', '789C', '*0#D'],
  ['C()÷', '789×', '456−', '123+', '0.%='],
  ['789÷C', '456×(', '123−)', '0.=+%'],
  ['12345', '6789C'],
  ['12345', '6789 '],
  ['16', '27', '38', '49', '5 '],
];

function anyKey({ dice, paper, ink }: Sheet) {
  const colour = mixed(paper, dice.chance(0.5) ? ink : vivid(dice), dice.between(0.15, 1));
  const isDark = colour[0] + 2 * colour[1] + colour[2] < 2;
  return {
    colour,
    pen: dice.chance(0.15) ? mixed(vivid(dice), grey(Number(isDark)), 0.3) : grey(isDark ? 0.95 : 0.05),
  };
}

export const keypad: Stranger = (dice, styles) => {
  const rows = dice.pick(KEYPADS);
  const sheet = anySheet(
    'keypad',
    { width: rows[0]!.length, height: rows.length },
    dice,
    styles,
    dice.chance(0.25) ? { medium: 'solid' } : {},
  );
  const [digits, others] = [anyKey(sheet), anyKey(sheet)];
  const [gap, radius, size] = [dice.scale(0.02, 0.2), dice.pick([0, 0.08, 0.15, 0.22]), dice.between(0.3, 0.6)];
  for (const cell of sheet.cells) {
    const label = rows[cell[1]]![cell[0]]!;
    if (label === ' ') continue;
    const { colour, pen } = /\d/.test(label) ? digits : others;
    tile(sheet, cell, colour, gap, radius);
    sheet.write(label, middleOf(cell), size, pen);
  }
  return sheet.specimen;
};

export const keyboard: Stranger = (dice, styles) => {
  const size = { width: dice.whole(10, 16), height: dice.whole(4, 6) };
  const sheet = anySheet('keyboard', size, dice, styles, { medium: dice.pick(['solid', 'solid', 'file']) });
  const [{ colour, pen }, gap, radius] = [anyKey(sheet), dice.between(0.06, 0.22), dice.between(0.03, 0.15)];
  for (const y of range(size.height)) {
    for (
      let x = 0, wide = 1 + ((y * 0.25) % 1.25);
      x < size.width;
      x += wide, wide = y === size.height - 1 && x > 3 && x < 6 ? 5 : 1
    ) {
      slab(
        sheet.brush,
        [x + gap / 2, y + gap / 2],
        [Math.min(wide, size.width - x) - gap, 1 - gap],
        radius,
        css(colour),
      );
      if (x + 1 <= size.width)
        sheet.write(y === 0 ? String(x % 10) : dice.pick(CAPITALS), [x + 0.45, y + 0.45], 0.38, pen);
    }
  }
  return { ...sheet.specimen, grid: 'unknown' };
};

export const appIcons: Stranger = (dice, styles) => {
  const sheet = anySheet('icons', { width: dice.whole(3, 6), height: dice.whole(4, 7) }, dice, styles);
  const [gap, isRound] = [dice.between(0.15, 0.42), dice.chance(0.4)];
  for (const cell of sheet.cells) {
    tile(sheet, cell, dice.pick([vivid(dice), dice.anyColour()]), gap, isRound ? (1 - gap) / 2 : 0.12);
    sheet.write(dice.pick(ICONS), middleOf(cell), 0.4, grey(1), SIGNS);
  }
  if (gap > 0.3) for (const cell of sheet.cells) sheet.write(anyWord(dice), plus(cell, [0.5, 0.95]), 0.14);
  return isRound ? latticeOfMiddles(sheet) : sheet.specimen;
};

export const calendar: Stranger = (dice, styles) => {
  const [first, days] = [dice.whole(0, 6), dice.whole(28, 31)];
  const sheet = anySheet('calendar', { width: 7, height: Math.ceil((first + days) / 7) }, dice, styles, {
    margin: 0.8,
  });
  const [place, size] = dice.pick<[Point, number]>([
    [[0.5, 0.5], dice.between(0.35, 0.6)],
    [[0.25, 0.22], 0.26],
  ]);
  const [isRuled, weekend] = [dice.chance(0.75), dice.pick([sheet.ink, vivid(dice)])];
  tile(sheet, dice.pick(sheet.cells), mixed(sheet.paper, vivid(dice), 0.4));
  if (isRuled) rule(sheet, dice.scale(0.015, 0.05), mixed(sheet.paper, sheet.ink, dice.between(0.25, 1)));
  for (const [x, day] of [...'MTWTFSS'].entries()) sheet.write(day, [x + 0.5, -0.4], 0.35);
  sheet.cells.slice(first, first + days).forEach((cell, day) => {
    sheet.write(String(day + 1), plus(cell, place), size, cell[0] > 4 ? weekend : sheet.ink);
  });
  return isRuled ? sheet.specimen : { ...sheet.specimen, grid: 'unknown' };
};

export const table: Stranger = (dice, styles) => {
  const widths = range(dice.whole(3, 7)).map(() => dice.between(2.6, 5));
  const size = { width: Math.ceil(widths.reduce((sum, width) => sum + width)), height: dice.whole(4, 22) };
  const sheet = anySheet('table', size, dice, styles);
  const { brush, paper, ink, pixel } = sheet;
  const [pen, weight, filled] = [
    css(mixed(paper, ink, dice.between(0.2, 1))),
    pixel * dice.whole(1, 2),
    dice.pick([0.2, 0.7, 1, 1]),
  ];
  slab(brush, [0, 0], [size.width, 1], 0, css(mixed(paper, dice.anyColour(), 0.4)));
  for (const y of range(size.height + 1))
    line(
      brush,
      [
        [0, y],
        [size.width, y],
      ],
      weight,
      pen,
    );
  let x = 0;
  for (const width of widths) {
    const isWords = dice.chance(0.5);
    line(
      brush,
      [
        [x, 0],
        [x, size.height],
      ],
      weight,
      pen,
    );
    for (const y of range(size.height).filter(() => dice.chance(filled))) {
      sheet.write(
        isWords || y === 0 ? anyWord(dice) : String(Math.round(dice.scale(1, 9999))),
        [x + width / 2, y + 0.5],
        0.6,
      );
    }
    x += width;
  }
  line(
    brush,
    [
      [size.width, 0],
      [size.width, size.height],
    ],
    weight,
    pen,
  );
  return { ...sheet.specimen, grid: 'unknown' };
};
