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

/** Those of the `sides` in turn. Each runs from the left or from the top, unless they go round `clockwise`. */
export const outlooksFrom =
  (sides: ('top' | 'bottom' | 'left' | 'right')[], way?: 'clockwise') =>
  ({ width, height }: GridSize): Outlook[] => {
    const along = (length: number) => range(length, 0.5);
    const back = (length: number) => (way === 'clockwise' ? along(length).reverse() : along(length));
    const all: Record<string, Outlook[]> = {
      top: along(width).map((x) => ({ place: [x, -0.5], inwards: [0, 1] })),
      bottom: back(width).map((x) => ({ place: [x, height + 0.5], inwards: [0, -1] })),
      left: back(height).map((y) => ({ place: [-0.5, y], inwards: [1, 0] })),
      right: along(height).map((y) => ({ place: [width + 0.5, y], inwards: [-1, 0] })),
    };
    return sides.flatMap((side) => all[side]!);
  };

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

/** For a layer of signs. */
export const placesOf = (outlooksOf: (size: GridSize) => Outlook[]) => (size: GridSize) =>
  outlooksOf(size).map(({ place }) => place);
