import { fitHomography, type Point, rectangle } from '../../../../contracts/messages/geometry.ts';
import type { Doubt } from '../../schemas/scene.ts';
import { entryOf } from './catalogue.ts';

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
