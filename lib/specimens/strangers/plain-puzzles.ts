// Near misses as a web page draws them: thin dark lines, and very little else to tell them by.
import type { Point } from '../../../contracts/messages/geometry.ts';
import { plus } from '../../geometry/vectors.ts';
import { disc, ring } from '../brush.ts';
import { css, mixed } from '../colours.ts';
import { grey } from '../dice.ts';
import { CAPITALS, FAMILIAR, FOREIGN, marginClues, type Mark } from './marks.ts';
import { paintMarks } from './pencil-puzzles.ts';
import { anyRegions, outlineRegions } from './regions.ts';
import { anySheet, frame, middleOf, rule, SIGNS, someCells, type Stranger } from './sheet.ts';

const taggedNumbers: Mark = (sheet, take) => {
  const { dice, ink } = sheet;
  const tags = dice.chance(0.75) ? [...'←→↑↓'] : CAPITALS.slice(0, 6);
  const [size, place, most] = [dice.between(0.4, 0.62), dice.pick([-1, 0, 1]), dice.pick([3, 5, 9])];
  for (const middle of take(0.05, 0.22).map(middleOf)) {
    const tag = dice.pick(tags);
    const [x, y] = place === 0 || '↑↓'.includes(tag) ? [0.2, 0] : [0, 0.2 * place];
    sheet.write(String(dice.whole(0, most)), plus(middle, [-0.8 * x, -0.6 * y]), size);
    sheet.write(tag, plus(middle, [1.1 * x, 1.3 * y]), size * 0.85, ink, SIGNS);
  }
};

const signedCircles: Mark = (sheet, take) => {
  const { dice, brush, paper, ink, pixel } = sheet;
  const [radius, size, pen] = [
    dice.between(0.24, 0.42),
    dice.between(0.22, 0.42),
    mixed(paper, ink, dice.between(0.45, 1)),
  ];
  for (const middle of take(0.08, 0.35).map(middleOf)) {
    disc(brush, middle, radius, dice.pick(['black', 'white']));
    ring(brush, middle, radius, pixel * 1.3, css(ink));
  }
  const signs = [...dice.pick(['=×', '=×', '<>∧∨', '+−', '●○'])];
  for (const [x, y] of someCells(sheet, 0.12, 0.4)) {
    const at: Point = dice.chance(0.5) ? [Math.max(x, 1), y + 0.5] : [x + 0.5, Math.max(y, 1)];
    disc(brush, at, size * 0.4, css(paper));
    sheet.write(dice.pick(signs), at, size, pen, SIGNS);
  }
};

const KINDS: Record<string, { marks: Mark[]; hasRegions?: boolean; hasMargins?: boolean }> = {
  regions: { marks: [], hasRegions: true },
  'regions-and-margins': { marks: [], hasRegions: true, hasMargins: true },
  'regions-and-digits': { marks: [FAMILIAR.numbers], hasRegions: true },
  'margins-and-digits': { marks: [FAMILIAR.numbers], hasMargins: true },
  'tagged-numbers': { marks: [taggedNumbers] },
  'signed-circles': { marks: [signedCircles] },
  blocks: { marks: [FAMILIAR.blocks] },
  'full-of-numbers': { marks: [FOREIGN['full-of-numbers']] },
};
const COMMON = ['regions', 'regions-and-digits', 'regions-and-digits', 'tagged-numbers', 'signed-circles'];

export const plainPuzzle: Stranger = (dice, styles) => {
  const name = dice.pick([...Object.keys(KINDS), ...COMMON]);
  const { marks, hasRegions, hasMargins } = KINDS[name]!;
  const width = Math.round(dice.scale(5, marks.length > 0 ? 18 : 25));
  const size = { width, height: dice.chance(0.8) ? width : dice.whole(5, width + 3) };
  const medium = dice.pick(['file', 'file', 'file', 'file', 'screen', 'paper'] as const);
  const paper = grey(
    dice.pick([1, 1, 1, dice.between(0.82, 0.97), dice.between(0.82, 0.97), medium === 'paper' ? 1 : 0]),
  );
  const sheet = anySheet(`plain/${name}`, size, dice, styles, { medium, paper, margin: Number(!!hasMargins) });
  const thin = sheet.pixel * dice.pick([1, 1, 1.5, 2]);
  const thick = Math.min(Math.max(thin * dice.between(2, 3.5), dice.between(0, 0.1)), 0.16);
  sheet.brush.setLineDash(dice.chance(0.15) ? [0.08, 0.12] : []);
  rule(sheet, thin, mixed(paper, sheet.ink, dice.pick([1, dice.between(0.15, 0.7)])));
  sheet.brush.setLineDash([]);
  if (hasRegions) outlineRegions(sheet, anyRegions(sheet, dice.scale(3, 12)), thick);
  if (hasRegions || dice.chance(0.6)) frame(sheet, thick, sheet.ink);
  if (hasMargins) marginClues(sheet, 1);
  paintMarks(sheet, marks);
  return sheet.specimen;
};
