// Walls, cloth, fences, drawings, and things with no pattern at all.
import { createCanvas } from '@napi-rs/canvas';
import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../geometry/statistics.ts';
import { along, anyWords, disc, line, ring, slab } from '../brush.ts';
import { css, mixed, shaded, vivid } from '../colours.ts';
import { paintSurroundings } from '../camera/surroundings.ts';
import { type Dice, grey } from '../dice.ts';
import { anySheet, middleOf, rule, type Stranger, tile } from './sheet.ts';

/** Never a square, which with plain lines would be an empty board. */
function oblong(dice: Dice) {
  const [short, more] = [dice.whole(4, 12), dice.whole(3, 6)];
  return dice.chance(0.6) ? { width: short + more, height: short } : { width: short, height: short + more };
}

export const tiles: Stranger = (dice, styles) => {
  const sheet = anySheet('tiles', oblong(dice), dice, styles, { medium: 'solid', paper: dice.anyColour() });
  const glazes = range(dice.pick([1, 1, 3, 5])).map(() =>
    mixed(dice.anyColour(), grey(Number(sheet.paper[1] < 0.4)), 0.4),
  );
  const gap = dice.scale(0.04, 0.15);
  for (const cell of sheet.cells) tile(sheet, cell, shaded(dice.pick(glazes), dice.between(0.85, 1.1)), gap, gap);
  return sheet.specimen;
};

export const plaid: Stranger = (dice, styles) => {
  const sheet = anySheet('plaid', oblong(dice), dice, styles, { medium: dice.pick(['solid', 'paper']) });
  const { brush, width, height } = sheet;
  for (const weight of [dice.between(0.3, 0.5), ...range(dice.whole(0, 2)).map(() => dice.scale(0.04, 0.2))]) {
    const colour = css(dice.pick([vivid(dice), dice.anyColour()]), dice.between(0.35, 0.6));
    for (const x of range(width + 1))
      line(
        brush,
        [
          [x, -1],
          [x, height + 1],
        ],
        weight,
        colour,
      );
    for (const y of range(height + 1))
      line(
        brush,
        [
          [-1, y],
          [width + 1, y],
        ],
        weight,
        colour,
      );
  }
  return sheet.specimen;
};

/** A mesh before a scene; the camera turns it any way. */
export const fence: Stranger = (dice, styles) => {
  const sheet = anySheet('fence', oblong(dice), dice, styles, { medium: 'solid' });
  const { brush, specimen } = sheet;
  brush.save();
  brush.resetTransform();
  paintSurroundings(brush, { widthPx: specimen.canvas.width, heightPx: specimen.canvas.height }, dice);
  brush.restore();
  const [wire, weight] = [dice.pick([grey(0.8), grey(0.15), vivid(dice)]), dice.scale(0.04, 0.14)];
  if (dice.chance(0.5)) {
    rule(sheet, weight * 1.5, shaded(wire, 0.5));
    rule(sheet, weight, wire);
    return specimen;
  }
  for (let x = -30; x < 30; x += 2) {
    for (const lean of [-1, 1])
      line(
        brush,
        [
          [x - lean * 2, -2],
          [x + lean * 24, 24],
        ],
        weight,
        css(wire),
      );
  }
  return { ...specimen, grid: 'unknown' };
};

/** Cells that make no square lattice: courses of bricks, or a honeycomb. */
export const staggered: Stranger = (dice, styles) => {
  const sheet = anySheet('staggered', oblong(dice), dice, styles);
  const { brush, ink, paper } = sheet;
  const [isComb, weight] = [dice.chance(0.5), dice.scale(0.03, 0.08)];
  for (const [x, y] of sheet.cells.filter(([x, y]) => x + 1 < sheet.width || y % 2 === 0)) {
    const cell: Point = [x + (y % 2) / 2, isComb ? y * 0.866 : y];
    if (isComb)
      line(
        brush,
        range(7).map((side) => along(middleOf(cell), ((side + 0.5) * Math.PI) / 3, 0.577)),
        weight,
        css(ink),
      );
    else {
      tile(sheet, cell, ink, -weight);
      if (dice.chance(0.8)) tile(sheet, cell, paper, weight);
    }
    if (dice.chance(0.2)) sheet.write(String(dice.whole(0, 6)), middleOf(cell), 0.55);
  }
  return { ...sheet.specimen, grid: 'unknown' };
};

export const graph: Stranger = (dice, styles) => {
  const sheet = anySheet('graph', { width: 12, height: dice.whole(9, 14) }, dice, styles);
  const { brush, ink } = sheet;
  const nodes = range(dice.whole(6, 30)).map((): Point => [dice.between(0, 12), dice.between(0, sheet.height)]);
  const [isTangled, weight, radius] = [dice.chance(0.5), dice.scale(0.02, 0.08), dice.scale(0.1, 0.35)];
  for (const node of nodes) {
    const nearest = nodes.toSorted((a, b) => distance(a, node) - distance(b, node)).slice(1, 4);
    for (const other of isTangled ? [dice.pick(nodes), dice.pick(nodes)] : nearest)
      line(brush, [node, other], weight, css(ink));
  }
  const fill = css(dice.pick([ink, sheet.paper, vivid(dice)]));
  for (const node of nodes) {
    disc(brush, node, radius, fill);
    ring(brush, node, radius, weight, css(ink));
  }
  return { ...sheet.specimen, grid: undefined };
};

export const prose: Stranger = (dice, styles) => {
  const sheet = anySheet('text', { width: dice.whole(14, 26), height: dice.whole(14, 32) }, dice, styles);
  const isRuled = dice.chance(0.25);
  for (const y of range(sheet.height)) {
    if (isRuled) slab(sheet.brush, [0, y + 1], [sheet.width, sheet.pixel], 0, css(mixed(sheet.paper, sheet.ink, 0.4)));
    if (dice.chance(0.88)) sheet.write(anyWords(dice, Math.round(sheet.width / 2.4)), [sheet.width / 2, y + 0.5], 0.72);
  }
  return { ...sheet.specimen, grid: undefined };
};

export const clutter: Stranger = (dice) => {
  const canvas = createCanvas(dice.whole(480, 720), dice.whole(400, 600));
  paintSurroundings(canvas.getContext('2d'), { widthPx: canvas.width, heightPx: canvas.height }, dice);
  return { style: 'clutter', canvas, medium: dice.pick(['solid', 'solid', 'file', 'screen']) };
};
