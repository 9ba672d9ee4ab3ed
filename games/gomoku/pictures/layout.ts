import { clamp, type Point } from '../../../contracts/messages/geometry.ts';
import type { Box } from '../../../lib/imaging/grid/grid.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import type { Theme } from './themes.ts';

/** Where things lie, in grid units. */
export interface Layout {
  size: number;
  inSquares: boolean;
  cells: number;
  /** From the outermost lines to the coordinates, on each side that has them. */
  labels: Partial<Box>;
  board: Box;
  /** All that the canvas shows. */
  page: Box;
  /** A cell's width and height. */
  cellPx: Point;
}

export const SIDES = ['left', 'top', 'right', 'bottom'] as const;
const LABELLED_SIDES = [SIDES, SIDES, ['left', 'bottom'], ['left', 'top'], ['right', 'bottom'], ['top']] as const;

export const grown = ({ left, top, right, bottom }: Box, by: (side: keyof Box) => number): Box => ({
  left: left - by('left'),
  top: top - by('top'),
  right: right + by('right'),
  bottom: bottom + by('bottom'),
});

export const squareOf = (cells: number): Box => ({ left: 0, top: 0, right: cells, bottom: cells });

export const asRect = ({ left, top, right, bottom }: Box): [number, number, number, number] => [
  left,
  top,
  right - left,
  bottom - top,
];

export function anyLayout(size: number, inSquares: boolean, { form }: Theme, dice: Dice): Layout {
  const cells = inSquares ? size : size - 1;
  const isDrawn = form === 'program' || form === 'book';
  const gap = dice.between(0.55, 1.05) - (inSquares ? 0.2 : 0);
  const labelled = dice.chance(isDrawn ? 0.5 : 0.3) ? dice.pick(LABELLED_SIDES) : [];
  const labels: Partial<Box> = Object.fromEntries(labelled.map((side) => [side, gap]));
  const margin = dice.chance(0.65) ? dice.between(0.45, 1.15) : dice.scale(0.12, 2.2);
  const unevenness = dice.chance(0.25) ? 1.5 : 0.05;
  const board = grown(squareOf(cells), (side) =>
    Math.max(margin + unevenness * dice.next() ** 2, (labels[side] ?? 0) + (labels[side] ? 0.3 : 0)),
  );
  const hasPage = isDrawn && dice.chance(0.45);
  const roomy = dice.pick([['top', 'bottom'], ['right'], ['left', 'right'], SIDES]) as readonly string[];
  const page = grown(board, (side) => {
    if (!hasPage) return isDrawn ? Math.max(0, 0.5 - margin) : 0;
    return roomy.includes(side) ? cells * dice.between(0.08, 0.4) : dice.between(0.4, 1);
  });
  const [, , wide, high] = asRect(page);
  const cellPx = clamp(dice.between(isDrawn ? 380 : 560, 860) / Math.max(wide, high), 15, 80);
  const tallness = dice.chance(isDrawn ? 0.15 : 0.5) ? dice.between(0.96, 1.12) : 1;
  return { size, inSquares, cells, labels, board, page, cellPx: [cellPx, cellPx * tallness] };
}
