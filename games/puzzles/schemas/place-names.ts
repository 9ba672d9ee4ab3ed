import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';

/** `at` is in grid units: the middle of a cell or an edge, a corner, or a count beside the grid. */
export function placeName([x, y]: Point, { width, height }: GridSize): string {
  const [column, row] = [Math.ceil(x), Math.ceil(y)];
  if (x < 0) return `A clue left of row ${row}`;
  if (y < 0) return `A clue above column ${column}`;
  if (x > width) return `The count of row ${row}`;
  if (y > height) return `The count of column ${column}`;
  const cell = `ow ${Math.max(row, 1)}, column ${Math.max(column, 1)}`;
  const sides = [y === row && (y > 0 ? 'lower' : 'upper'), x === column && (x > 0 ? 'right' : 'left')].filter(Boolean);
  if (sides.length === 0) return `R${cell}`;
  return `The ${sides.join(' ')} ${sides.length === 1 ? 'edge' : 'corner'} of r${cell}`;
}
