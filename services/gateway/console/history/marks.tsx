// What a step saw or meant, drawn over its key frame.
import type { JobEvent } from '../../../../contracts/jobs/job.ts';
import { distance, fitHomography, type Point, type Quad, rectangle } from '../../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../../contracts/pictures/frame.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { parsePoint } from '../../../../games/gomoku/rules/formats/move-list.ts';
import type { BoardScene } from '../../../../games/gomoku/schemas/scene.ts';
import type { PileScene } from '../../../../games/sticks/schemas/scene.ts';
import { Ring } from '../../../../lib/console/picture.tsx';

type Grid = GridSize & { corners: Quad; picture: PictureSize };

/** `sight` is the entry that brought the frame, and `event` the one that is shown. */
export function Marks({ sight, event }: { sight: JobEvent; event: JobEvent }) {
  const grid = 'scene' in sight ? sight.scene : sight.type === 'paused' ? sight.reason.doubt : undefined;
  const board = 'board' in sight ? sight.board : undefined;
  const pile = 'pile' in sight ? sight.pile : undefined;
  const picture = (grid ?? board ?? pile)?.picture;
  if (!picture) return null;
  return (
    <svg class="marks" aria-hidden="true" viewBox={`0 0 ${picture.widthPx} ${picture.heightPx}`}>
      {grid && <PuzzleMarks grid={grid} event={event} />}
      {board && <BoardMarks board={board} event={event} />}
      {pile && <PileMarks pile={pile} event={event} />}
      {event.type === 'asked' && event.at && <Ring at={event.at} radiusPx={picture.widthPx / 60} />}
    </svg>
  );
}

function PuzzleMarks({ grid: { width, height, corners }, event }: { grid: Grid; event: JobEvent }) {
  const toPixel = fitHomography(rectangle(width, height), corners);
  const cellPx = distance(corners[0], corners[1]) / width;
  const gestures = event.type === 'decided' ? event.decision.gestures : [];
  const questions = event.type === 'paused' ? (event.reason.doubt?.questions ?? []) : [];
  return (
    <>
      <polygon points={corners.join(' ')} />
      {gestures.map((gesture) => {
        if (gesture.type === 'key') return null;
        if (gesture.type === 'drag') return <polyline points={gesture.path.map(toPixel).join(' ')} />;
        const [cx, cy] = toPixel([gesture.x, gesture.y]);
        return <circle class="spot" cx={cx} cy={cy} r={0.17 * cellPx} />;
      })}
      {questions.map(({ at }) => (
        <Ring at={toPixel(at)} radiusPx={0.5 * cellPx} />
      ))}
    </>
  );
}

function BoardMarks({ board: { size, corners, rows }, event }: { board: BoardScene; event: JobEvent }) {
  const toPixel = fitHomography(rectangle(size - 1, size - 1), corners);
  const pitchPx = distance(corners[0], corners[1]) / (size - 1);
  const named = 'point' in event ? event.point : 'analysis' in event ? event.analysis.move : undefined;
  const point = named === undefined ? undefined : parsePoint(named);
  const stones = rows.flatMap((row, y) => [...row].flatMap((mark, x): Point[] => (mark === '.' ? [] : [[x, y]])));
  return (
    <>
      <polygon points={corners.join(' ')} />
      {stones.map(toPixel).map(([cx, cy]) => (
        <circle class="spot" cx={cx} cy={cy} r={0.12 * pitchPx} />
      ))}
      {point && <Ring at={toPixel([point.column, size - 1 - point.row])} radiusPx={0.6 * pitchPx} />}
    </>
  );
}

function PileMarks({ pile: { sticks }, event }: { pile: PileScene; event: JobEvent }) {
  const named = 'stick' in event ? [event.stick] : event.type === 'disturbed' ? event.sticks : [];
  return (
    <>
      {sticks.map(({ id, a, b }) => (
        <polyline class={named.includes(id) ? 'named' : undefined} points={[a, b].join(' ')} />
      ))}
    </>
  );
}
