import { type Canvas, createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Quad } from '../../../../contracts/messages/geometry.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import { css } from '../../../../lib/specimens/colours.ts';
import type { Dice, Rgb } from '../../../../lib/specimens/dice.ts';
import { anyFace, fontOf } from '../../../../lib/specimens/fonts.ts';
import type { Styles } from '../../../../lib/specimens/specimen.ts';
import type { Deal } from './deal.ts';
import type { Site } from './grid.ts';

/** Its left, top, width and height, in pixels. */
export type Area = [number, number, number, number];

/** A page or a screen, with a site for the puzzle. */
export interface Sheet {
  canvas: Canvas;
  pen: SKRSContext2D;
  dice: Dice;
  styles: Styles;
  site: Site;
  /** What is free on each side of the puzzle. */
  beside: Record<'above' | 'below' | 'left' | 'right', Area>;
  otherLattices: Quad[];
}

export interface Drawn {
  sheet: Sheet;
  deal: Deal;
  style: string;
  /** By their lines, their shading or the gaps between them. */
  showsBlocks: boolean;
}

export const quadOf = ([left, top, width, height]: Area): Quad => [
  [left, top],
  [left + width, top],
  [left + width, top + height],
  [left, top + height],
];

/** The margins are shares of the puzzle's side, clockwise from the top. */
export function newSheet(dice: Dice, styles: Styles, side: number, margins: number[], ground: Rgb): Sheet {
  const [above, right, below, left] = margins as Area;
  const span = Math.max(18 * side, dice.between(560, 860) / (1 + Math.max(above + below, left + right)));
  const [width, height] = [Math.round(span * (1 + left + right)), Math.round(span * (1 + above + below))];
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.fillStyle = css(ground);
  pen.fillRect(0, 0, width, height);
  const [x, y, cell] = [left * span, above * span, span / side];
  const [up, down, back, on] = range(4).map(() => (dice.scale(0.1, 0.8) * span) / 9) as Area;
  const beside: Sheet['beside'] = {
    above: [x, 0, span, y - up],
    below: [x, y + span + down, span, height - y - span - down],
    left: [0, 0, x - back, height],
    right: [x + span + on, 0, width - x - span - on, height],
  };
  return { canvas, pen, dice, styles, site: { left: x, top: y, cell }, beside, otherLattices: [] };
}

export function within({ pen }: Sheet, area: Area, paint: () => void): void {
  if (area[2] < 4 || area[3] < 4) return;
  pen.save();
  pen.beginPath();
  pen.rect(...area);
  pen.clip();
  paint();
  pen.restore();
}

const WORDS =
  `Sudoku SUDOKU Easy Medium Hard Level No. Puzzle Solution Time Mistakes Score Daily fill in the grid so that
  every row column and box holds each of digits from to with one only facile mittel schwer page yesterday’s of a is`.split(
    /\s+/,
  );

export const anyWords = (dice: Dice, count: number): string =>
  range(count)
    .map(() => (dice.chance(0.15) ? String(Math.floor(dice.scale(1, 3000))) : dice.pick(WORDS)))
    .join(' ');

export function takeUpType({ pen, dice, styles }: Sheet, ink: Rgb, sizePx: number, textAlign = 'left'): void {
  const font = fontOf(anyFace(dice, styles), Math.round(sizePx));
  Object.assign(pen, { font, fillStyle: css(ink), textAlign, textBaseline: 'middle' });
}
