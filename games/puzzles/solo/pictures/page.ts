// What is printed around a puzzle.
import type { Point } from '../../../../contracts/messages/geometry.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import { css, mixed } from '../../../../lib/specimens/colours.ts';
import { grey, type Rgb } from '../../../../lib/specimens/dice.ts';
import { type Deal, deal } from './deal.ts';
import { type Look, paintGrid } from './grid.ts';
import { anyWords, type Area, quadOf, type Sheet, takeUpType, within } from './sheet.ts';

type Side = keyof Sheet['beside'];

const INK = grey(0.12);

export function paintPage(sheet: Sheet, puzzle: Deal, look: Look, paper: Rgb): void {
  const { pen, dice, site } = sheet;
  if (dice.chance(0.3)) showThrough(sheet, paper);
  const roomy = Object.entries(sheet.beside).filter(([, area]) => Math.min(area[2], area[3]) > site.cell);
  const sidesWithGrids = dice.chance(0.65) ? [dice.pick(roomy)?.[0], dice.chance(0.3) && dice.pick(roomy)?.[0]] : [];
  for (const [side, area] of Object.entries(sheet.beside) as [Side, Area][]) {
    within(sheet, area, () => {
      const isPanel = dice.chance(0.15);
      const panel = dice.anyColour();
      if (isPanel) {
        pen.fillStyle = css(panel);
        pen.fillRect(...area);
      }
      const ink = isPanel && panel[1] < 0.45 ? paper : dice.chance(0.8) ? INK : dice.anyColour();
      if (sidesWithGrids.includes(side)) otherGrid(sheet, side, puzzle, look);
      else if (side === 'above' && dice.chance(0.75)) headline(sheet, area, ink, paper);
      else if (dice.chance(0.6)) column(sheet, side, area, ink);
      else if (dice.chance(0.5)) caption(sheet, side, area, ink);
      if (dice.chance(0.25)) rule(sheet, side, area, ink);
    });
  }
}

/** The print of the page's other side. */
function showThrough(sheet: Sheet, paper: Rgb): void {
  const { pen, dice, site, canvas } = sheet;
  const size = site.cell * dice.scale(0.4, 1.5);
  pen.save();
  takeUpType(sheet, mixed(paper, INK, dice.between(0.03, 0.12)), size);
  pen.scale(-1, 1);
  const top = dice.between(0, canvas.height / 2);
  for (const line of range(8)) pen.fillText(anyWords(dice, 8), -canvas.width, top + line * size * 1.4);
  pen.restore();
}

function headline(sheet: Sheet, [left, , width, height]: Area, ink: Rgb, paper: Rgb): void {
  const { pen, dice } = sheet;
  const size = width * dice.scale(0.04, 0.13);
  const isBanner = dice.chance(0.3);
  pen.fillStyle = css(dice.anyColour());
  if (isBanner) pen.fillRect(left, height - 1.2 * size, width * dice.pick([0.5, 1, 1]), 1.2 * size);
  takeUpType(sheet, isBanner ? paper : ink, size);
  pen.fillText(anyWords(dice, dice.whole(1, 3)), left + dice.pick([0, 0.02, 0.3]) * width, height - 0.55 * size);
  if (dice.chance(0.5)) column(sheet, 'above', [left, 0, width, height - 1.6 * size], ink);
}

function column(sheet: Sheet, side: Side, [left, top, width, height]: Area, ink: Rgb): void {
  const { pen, dice } = sheet;
  const size = sheet.beside.above[2] * dice.scale(0.025, 0.07);
  const leading = size * dice.between(1.05, 1.4);
  takeUpType(sheet, ink, size, side === 'left' ? 'right' : 'left');
  const first = side === 'left' || side === 'right' ? dice.between(0, height / 2) : 0;
  for (const line of range(Math.max(0, Math.min(22, Math.floor(height / leading))))) {
    const down = first + (line + 0.5) * leading;
    const words = anyWords(dice, Math.ceil(width / size / 2.5));
    pen.fillText(words, side === 'left' ? left + width : left, top + (side === 'above' ? height - down : down));
  }
}

/** One line along the puzzle's edge. */
function caption(sheet: Sheet, side: Side, area: Area, ink: Rgb): void {
  const { pen, dice, site } = sheet;
  const size = site.cell * dice.scale(0.2, 0.6);
  takeUpType(sheet, ink, size, dice.pick(['left', 'center', 'right']));
  pen.save();
  pen.translate(...nearEdge(side, area, size / 2));
  if (side === 'left' || side === 'right') pen.rotate(-Math.PI / 2);
  pen.fillText(anyWords(dice, dice.whole(1, 5)), 0, 0);
  pen.restore();
}

function rule({ pen, dice, site }: Sheet, side: Side, area: Area, ink: Rgb): void {
  const width = site.cell * dice.scale(0.02, 0.15);
  const [x, y] = nearEdge(side, area, width);
  pen.fillStyle = css(ink);
  if (side === 'left' || side === 'right') pen.fillRect(x - width / 2, area[1], width, area[3]);
  else pen.fillRect(area[0], y - width / 2, area[2], width);
}

/** This far in from the middle of the edge that faces the puzzle. */
function nearEdge(side: Side, [left, top, width, height]: Area, inset: number): Point {
  if (side === 'left' || side === 'right')
    return [side === 'left' ? left + width - inset : left + inset, top + height / 2];
  return [left + width / 2, side === 'above' ? top + height - inset : top + inset];
}

/** The next puzzle, of which a part shows, or a smaller one that is solved. */
function otherGrid(sheet: Sheet, side: Side, puzzle: Deal, look: Look): void {
  const { pen, dice, site, beside } = sheet;
  const isSolution = dice.chance(0.3);
  const cell = site.cell * (isSolution ? dice.between(0.3, 0.55) : 1);
  const span = cell * puzzle.side;
  const along = isSolution ? dice.between(0, site.cell * puzzle.side - span) : dice.pick([0, 0, dice.around(cell)]);
  const [x, y] = nearEdge(side, beside[side], cell * (isSolution ? 0.3 : dice.scale(0.15, 1.2)));
  const left = { above: site.left + along, below: site.left + along, left: x - span, right: x }[side];
  const top = { above: y - span, below: y, left: site.top + along, right: site.top + along }[side];
  const other = deal(dice, puzzle.block, false);
  const cells = other.cells.map(({ clue, entry }) => ({ clue: clue ?? (isSolution ? entry : undefined) }));
  paintGrid(pen, dice, { ...other, cells }, look, { left, top, cell });
  sheet.otherLattices.push(quadOf([left, top, span, span]));
}

/** What a rubber, a thumb and the press leave behind. */
export function smudge({ pen, dice, site }: Sheet, side: number): void {
  for (let left = dice.whole(2, 14); left > 0; left--) {
    const isSpeck = dice.chance(0.5);
    const [x, y] = [site.left + dice.between(0, side) * site.cell, site.top + dice.between(0, side) * site.cell];
    const radius = site.cell * (isSpeck ? dice.scale(0.02, 0.06) : dice.between(0.2, 0.7));
    const stain = pen.createRadialGradient(x, y, radius / 3, x, y, radius);
    stain.addColorStop(0, css(INK, isSpeck ? dice.between(0.3, 0.9) : dice.between(0.05, 0.25)));
    stain.addColorStop(1, css(INK, 0));
    pen.fillStyle = stain;
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}
