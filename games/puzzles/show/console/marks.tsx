import {
  distance,
  fitHomography,
  type Mapping,
  type Point,
  rectangle,
} from '../../../../contracts/messages/geometry.ts';
import { Dot, Outline, Ring, Trace } from '../../../../lib/console/pictures/picture.tsx';
import type { Decision, Question, Scene } from '../../schemas/scene.ts';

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
      {stops.map((stop) => (
        <Dot class="stop-on-path" at={stop} radiusPx={0.11 * cellPx} />
      ))}
      {stops[0] && <Ring at={stops[0]} radiusPx={0.4 * cellPx} />}
    </>
  );
}

interface StepProps {
  grid: Grid;
  gestures: Decision['gestures'];
  questions?: Question[];
}

/** In the history: the gestures that a step decided on, or the places that it asked about. */
export function StepMarks({ grid, gestures, questions = [] }: StepProps) {
  const [toPixels, cellPx] = [gridToPixels(grid), cellPxOf(grid)];
  return (
    <>
      <Outline corners={grid.corners} />
      {gestures.map((gesture) => {
        if (gesture.type === 'key') return null;
        if (gesture.type === 'drag') return <Trace class="found" points={gesture.path.map(toPixels)} />;
        return <Dot at={toPixels([gesture.x, gesture.y])} radiusPx={0.17 * cellPx} />;
      })}
      {questions.map(({ at }) => (
        <Ring at={toPixels(at)} radiusPx={0.5 * cellPx} />
      ))}
    </>
  );
}
