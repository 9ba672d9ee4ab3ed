import {
  distance,
  fitHomography,
  type Point as Pixel,
  rectangle,
  shortestSide,
} from '../../../../contracts/geometry.ts';
import { emptyBoard, emptyPoints, type Point } from '../../../../contracts/gomoku/board.ts';
import type { Fix } from '../../../../contracts/gomoku/match.ts';
import { parsePoint } from '../../../../contracts/gomoku/move-list.ts';
import type { BoardScene } from '../../../../contracts/gomoku/scene.ts';
import { Pointer, Ring } from '../camera.tsx';

interface Props {
  board: BoardScene;
  fixes: Fix[];
  hint?: string;
  onPick?: (point: Point) => void;
}

/** Rings the points to attend to in the live picture, since a real board may have no coordinates. */
export function CameraMarks({ board: { size, corners, picture }, fixes, hint, onPick }: Props) {
  const toPixel = fitHomography(rectangle(size - 1, size - 1), corners);
  const pixelOf = ({ column, row }: Point) => toPixel([column, size - 1 - row]);
  const pitchPx = shortestSide(corners) / (size - 1);
  const marks = fixes.map(({ point, content }) => ({ point, label: content === 'empty' ? 'lift' : content }));
  if (hint && marks.length === 0) marks.push({ point: hint, label: 'hint' });

  function pickAt(pixel: Pixel): void {
    const point = emptyPoints(emptyBoard(size)).find((point) => distance(pixelOf(point), pixel) < pitchPx / 2);
    if (point) onPick?.(point);
  }

  return (
    <Pointer picture={picture} onTap={onPick && pickAt}>
      {marks.map(({ point, label }) => (
        <Ring at={pixelOf(parsePoint(point))} radiusPx={0.62 * pitchPx} label={marks.length < 4 ? label : undefined} />
      ))}
    </Pointer>
  );
}
