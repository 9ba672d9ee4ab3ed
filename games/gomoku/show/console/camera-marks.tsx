import {
  distance,
  fitHomography,
  type Point as Pixel,
  rectangle,
  shortestSide,
} from '../../../../contracts/messages/geometry.ts';
import type { LiveSight } from '../../../../lib/console/facet.ts';
import { Dot, Outline, Pointer, Ring } from '../../../../lib/console/pictures/picture.tsx';
import { emptyBoard, emptyPoints, type Point } from '../../rules/board.ts';
import { parsePoint } from '../../rules/formats/move-list.ts';
import { pointsOf } from '../../rules/formats/reading.ts';
import type { Fix } from '../../schemas/match.ts';
import type { BoardScene } from '../../schemas/scene.ts';

function layoutOf({ size, corners }: BoardScene) {
  const toPixel = fitHomography(rectangle(size - 1, size - 1), corners);
  const pixelOf = ({ column, row }: Point) => toPixel([column, size - 1 - row]);
  return { pixelOf, pitchPx: shortestSide(corners) / (size - 1) };
}

/** The board and the stones that the camera found, and where the robot's next stone goes. */
export function sightOfBoard(board: BoardScene, chosen?: string): LiveSight {
  const { picture, corners, size } = board;
  const { pixelOf, pitchPx } = layoutOf(board);
  const stones = pointsOf(board, []).filter(({ content }) => content !== 'empty');
  const marks = (
    <>
      <Outline corners={corners} />
      {stones.map(({ name }) => (
        <Dot at={pixelOf(parsePoint(name))} radiusPx={0.14 * pitchPx} />
      ))}
      {chosen && <Ring at={pixelOf(parsePoint(chosen))} radiusPx={0.55 * pitchPx} label={chosen} />}
    </>
  );
  return { picture, marks, caption: `a ${size} × ${size} board` };
}

interface Props {
  board: BoardScene;
  fixes: Fix[];
  hint?: string;
  onPick?: (point: Point) => void;
}

/** Rings the points to attend to in the live picture, since a real board may have no coordinates. */
export function CameraMarks({ board, fixes, hint, onPick }: Props) {
  const { pixelOf, pitchPx } = layoutOf(board);
  const marks = fixes.map(({ point, content }) => ({ point, label: content === 'empty' ? 'lift' : content }));
  if (hint && marks.length === 0) marks.push({ point: hint, label: 'hint' });

  function pickAt(pixel: Pixel): void {
    const point = emptyPoints(emptyBoard(board.size)).find((point) => distance(pixelOf(point), pixel) < pitchPx / 2);
    if (point) onPick?.(point);
  }

  return (
    <Pointer picture={board.picture} onTap={onPick && pickAt}>
      {marks.map(({ point, label }) => (
        <Ring at={pixelOf(parsePoint(point))} radiusPx={0.62 * pitchPx} label={marks.length < 4 ? label : undefined} />
      ))}
    </Pointer>
  );
}
