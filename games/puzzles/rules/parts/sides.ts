// Clues that stand on all four sides of a grid, each looking along a row or a column.
import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import { cellAt, rayFrom } from '../grid.ts';

export interface Outlook {
  /** Half a cell outside the grid. */
  place: Point;
  inwards: Point;
}

/** Each side runs from the left or from the top. */
export function sidesOf({ width, height }: GridSize): Record<'top' | 'bottom' | 'left' | 'right', Outlook[]> {
  return {
    top: range(width).map((x) => ({ place: [x + 0.5, -0.5], inwards: [0, 1] })),
    bottom: range(width).map((x) => ({ place: [x + 0.5, height + 0.5], inwards: [0, -1] })),
    left: range(height).map((y) => ({ place: [-0.5, y + 0.5], inwards: [1, 0] })),
    right: range(height).map((y) => ({ place: [width + 0.5, y + 0.5], inwards: [-1, 0] })),
  };
}

/** Its row or column, nearest cell first. */
export function lineOf(size: GridSize, { place: [x, y], inwards }: Outlook): number[] {
  const first = cellAt(size, [x + inwards[0], y + inwards[1]])!;
  return [first, ...rayFrom(size, first, inwards)];
}

/** For a terminal: the rows, with a clue or none at each outlook. */
export function framed(rows: string[][], outlooks: Outlook[], clues: (number | null)[]): string[][] {
  const blank = rows[0]!.map(() => '');
  const all = [blank, ...rows, blank].map((row) => ['', ...row, '']);
  outlooks.forEach(({ place: [x, y] }, at) => (all[y + 0.5]![x + 0.5] = String(clues[at] ?? '')));
  return all;
}
