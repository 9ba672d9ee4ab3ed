import type { Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../geometry/statistics.ts';
import { plus } from '../../geometry/vectors.ts';
import { disc } from '../brush.ts';
import { css, mixed, vivid } from '../colours.ts';
import type { Dice } from '../dice.ts';
import { CAPITALS, FAMILIAR, FOREIGN, marginClues, type Mark, OVERLAYS } from './marks.ts';
import { anyRegions, colourRegions, outlineRegions } from './regions.ts';
import { anySheet, frame, middleOf, rule, type Sheet, someCells, type Stranger, tile } from './sheet.ts';

function anySize(dice: Dice, least = 4, most = 20) {
  const width = Math.round(dice.scale(least, most));
  return { width, height: dice.chance(0.7) ? width : Math.max(least, Math.round(width * dice.scale(0.65, 1.4))) };
}

const anyWeight = ({ dice, pixel }: Sheet) => Math.max(pixel, dice.scale(0.012, 0.05));

function anyLines(sheet: Sheet, weight: number, mayBeLoose: boolean): void {
  const { dice, brush, paper, ink, width, height } = sheet;
  const colour = mixed(paper, ink, dice.pick([1, 1, dice.between(0.2, 0.7)]));
  const manner = dice.pick(['solid', 'solid', 'solid', 'solid', 'dashed', ...(mayBeLoose ? ['dots', 'tiles'] : [])]);
  if (manner === 'dots') {
    const radius = dice.between(0.04, 0.09);
    for (const x of range(width + 1)) for (const y of range(height + 1)) disc(brush, [x, y], radius, css(ink));
  } else if (manner === 'tiles') {
    const [gap, radius, face] = [
      dice.between(0.06, 0.25),
      dice.pick([0, 0.1]),
      mixed(paper, ink, dice.between(0, 0.2)),
    ];
    for (const cell of sheet.cells) {
      tile(sheet, cell, colour, gap, radius);
      tile(sheet, cell, face, gap + 2 * weight, radius);
    }
  } else {
    brush.setLineDash(manner === 'dashed' ? [0.08, 0.12] : []);
    rule(sheet, weight, colour);
    brush.setLineDash([]);
    if (dice.chance(0.65)) frame(sheet, weight * dice.between(1.5, 3.5), ink);
  }
}

export function paintMarks(sheet: Sheet, marks: Mark[]): void {
  const free = new Set(sheet.cells);
  const take = (low: number, high: number): Point[] => someCells(sheet, low, high).filter((cell) => free.delete(cell));
  for (const mark of marks) mark(sheet, take);
}

/** Always with one thing that no supported puzzle has, and often with things that they do have. */
export const pencilPuzzle: Stranger = (dice, styles) => {
  const oddity = dice.pick([
    ...Object.keys(FOREIGN),
    ...[
      'borders',
      'borders',
      'borders',
      'borders',
      'colours',
      'colours',
      'margins',
      'margins',
      'margins',
      'stacked-margins',
    ],
  ]);
  const foreign = (FOREIGN as Record<string, Mark>)[oddity];
  const depth = oddity === 'stacked-margins' ? 3 : Number(oddity === 'margins' || dice.chance(0.15));
  const sheet = anySheet(`puzzle/${oddity}`, anySize(dice), dice, styles, { margin: depth });
  const weight = anyWeight(sheet);

  const hasColours = oddity === 'colours' || dice.chance(0.04);
  const hasBorders = oddity === 'borders' || dice.chance(hasColours ? 0.6 : 0.15);
  const regionOf = anyRegions(sheet, dice.scale(3, 12));
  if (hasColours) colourRegions(sheet, regionOf);
  else if (dice.chance(0.12)) {
    const shade = mixed(sheet.paper, dice.pick([sheet.ink, vivid(dice)]), dice.between(0.06, 0.25));
    for (const cell of sheet.cells) if ((cell[0] + cell[1]) % 2) tile(sheet, cell, shade);
  }
  anyLines(sheet, weight, !hasColours && !hasBorders);
  if (hasBorders) {
    const thick = Math.max(weight * dice.between(2, 4), 0.05);
    outlineRegions(sheet, regionOf, thick);
    frame(sheet, thick, sheet.ink);
  }
  if (depth) marginClues(sheet, depth);

  // Walls round numbers are a loop that someone has begun.
  const familiar =
    oddity === 'walls' ? [FAMILIAR.blocks] : [FAMILIAR.numbers, FAMILIAR.numbers, ...Object.values(FAMILIAR)];
  paintMarks(sheet, [
    ...(foreign ? [foreign] : []),
    ...(dice.chance(foreign ? 0.4 : 0.55) ? [dice.pick(familiar)] : []),
  ]);
  return sheet.specimen;
};

/** Digits in boxes, with a further rule that a reader of the plain puzzle would miss. */
export const boxedVariant: Stranger = (dice, styles) => {
  const [name, overlay] = dice.pick(Object.entries<Mark>(OVERLAYS));
  const sheet = anySheet(`variant/${name}`, { width: 9, height: 9 }, dice, styles);
  const weight = anyWeight(sheet);
  rule(sheet, weight, mixed(sheet.paper, sheet.ink, dice.between(0.3, 1)));
  rule(sheet, weight * dice.between(1.8, 3), sheet.ink, 3);
  paintMarks(sheet, [overlay]);
  for (const cell of someCells(sheet, 0.05, 0.5)) sheet.write(String(dice.whole(1, 9)), middleOf(cell), 0.6);
  return sheet.specimen;
};

export const crossword: Stranger = (dice, styles) => {
  const sheet = anySheet('crossword', anySize(dice, 5, 19), dice, styles);
  const [isLatticed, share, filled] = [dice.chance(0.4), dice.between(0.1, 0.25), dice.pick([0, 0, 0.4, 1])];
  const blocks = new Set(
    sheet.cells.filter(([x, y]) => (isLatticed && (x * y) % 2 === 1) || dice.chance(share)).map(String),
  );
  const [isNumbered, block] = [dice.chance(0.75), mixed(sheet.paper, sheet.ink, dice.pick([1, 1, 0.5]))];
  let number = 0;
  for (const cell of sheet.cells) {
    const [x, y] = cell;
    const starts = x * y === 0 || blocks.has(String([x - 1, y])) || blocks.has(String([x, y - 1]));
    if (blocks.has(String(cell))) tile(sheet, cell, block);
    else if (starts && isNumbered) sheet.write(String(++number), plus(cell, [0.22, 0.2]), 0.28);
  }
  for (const cell of sheet.cells) {
    if (!blocks.has(String(cell)) && dice.chance(filled))
      sheet.write(dice.pick(CAPITALS), plus(cell, [0.5, 0.58]), 0.6);
  }
  rule(sheet, anyWeight(sheet), sheet.ink);
  if (dice.chance(0.5)) frame(sheet, 0.08, sheet.ink);
  return sheet.specimen;
};
