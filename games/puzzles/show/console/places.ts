import { fitHomography, type Point, rectangle } from '../../../../contracts/messages/geometry.ts';
import type { Doubt } from '../../schemas/scene.ts';
import { entryOf } from './catalogue.ts';

/** `at` is in grid units: the middle of a cell or an edge, a corner, or a count beside the grid. */
export function placeName([x, y]: Point, { width, height }: Doubt): string {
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

/** The place for a clue that is nearest to a pixel, if that is on the puzzle. */
export function placeAt(pixel: Point, { game, width, height, corners }: Doubt): Point | undefined {
  const [x, y] = fitHomography(corners, rectangle(width, height))(pixel);
  const { margin = 0, marginBefore = 0, edgeBeyond = 0.5, nearestPlace } = entryOf(game);
  if (Math.min(x, y) < -marginBefore || x > width + margin || y > height + margin) return undefined;
  if (nearestPlace) return nearestPlace([x, y], { width, height });
  const [column, row] = [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
  if (Math.abs(x - column) > edgeBeyond) return [Math.round(x), row];
  return [column, Math.abs(y - row) > edgeBeyond ? Math.round(y) : row];
}
