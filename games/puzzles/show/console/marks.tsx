import {
  distance,
  fitHomography,
  type Mapping,
  type Point,
  rectangle,
} from '../../../../contracts/messages/geometry.ts';
import { Outline, Ring, Trace } from '../../../../lib/console/picture.tsx';
import type { Scene } from '../../schemas/scene.ts';

export type Grid = Pick<Scene, 'width' | 'height' | 'corners'>;

export const gridToPixels = ({ width, height, corners }: Grid): Mapping =>
  fitHomography(rectangle(width, height), corners);

export const cellPxOf = ({ width, corners }: Grid): number => distance(corners[0], corners[1]) / width;

/** The grid that the camera found, and the way that the stylus has yet to go. */
export function PuzzleMarks({ scene, path = [] }: { scene: Scene; path?: Point[] }) {
  const cellPx = cellPxOf(scene);
  const stops = path.map(gridToPixels(scene));
  return (
    <>
      <Outline corners={scene.corners} />
      {stops.length > 1 && <Trace class="path" points={stops} />}
      {stops.map(([x, y]) => (
        <circle class="stop-on-path" cx={x} cy={y} r={0.11 * cellPx} />
      ))}
      {stops[0] && <Ring at={stops[0]} radiusPx={0.4 * cellPx} />}
    </>
  );
}
