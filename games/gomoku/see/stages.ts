import { count } from '../../../contracts/jobs/narration.ts';
import { isFailure } from '../../../contracts/messages/failure.ts';
import type { Mapping, Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import type { Pixels } from '../../../lib/imaging/pixels.ts';
import {
  DOUBT,
  type Drawings,
  drawThreshold,
  mostOf,
  over,
  squareOn,
  strokes,
  SURE,
  tag,
} from '../../../lib/imaging/stages/drawing.ts';
import { printPoint, SURE as SURE_CONFIDENCE } from '../rules/board.ts';
import type { Lattice } from './board/lattice.ts';
import { endsOf, type Segment, segmentsIn, squareSpan } from './board/lines.ts';
import type { Reading } from './board/points.ts';
import { placeOf, shareOfLinesSeen } from './board/position.ts';
import type { BoardTrace, BoardTrial } from './probe.ts';

/** In squares. The names of the points stand in it. */
const MARGIN = 1.4;
const SIGNS = { black: 'X', white: 'O', empty: '·', foreign: '#' };

const percent = (share: number) => `${Math.round(100 * share)}%`;

/** `picture` is of the size at which the board was sought. */
export function drawBoard(picture: Pixels, trace: BoardTrace, { error }: { error?: Error }): Drawings {
  const isFound = !isFailure(error, 'no-grid');
  const turnedDown = isFound ? trace.boards.slice(0, -1) : trace.boards;
  const trial = isFound ? trace.boards.at(-1) : mostOf(turnedDown, ({ grid }) => grid.lattice.sightings.length);
  const threshold = trial ? trial.threshold : mostOf(trace.thresholds, ({ found }) => found.length);
  const stages: Drawings['stages'] = {
    threshold: threshold
      ? {
          note: `Lines are black. It shows ${count(threshold.found.length, 'outline')} that could be an empty square; one is enough to grow the grid from.`,
          picture: drawThreshold(threshold),
        }
      : { note: 'The corners were given, so no grid was sought.' },
    ...(trial ? drawTrial(picture, trial) : { grid: drawPatch(picture, trace.lattices) }),
  };
  return { stages, refusals: [...new Set(turnedDown.map(describeRefusal))] };
}

function describeRefusal({ grid, position }: BoardTrial): string {
  const covered = position.readings.filter(({ content }) => content === 'foreign').length;
  const where = position.inSquares ? 'inside the squares' : 'on the crossings';
  return `${position.size}x${position.size}, ${where}: ${percent(shareOfLinesSeen(grid, position))} of the bare lines are seen, and ${count(covered, 'point')} covered. A board shows most of its lines, and no writing in its squares. Unless the game is named, it must also be uncovered, with its stones on the crossings.`;
}

const linesOf = (lattice: Lattice, segments: Segment[]) => segments.map((one) => endsOf(one).map(lattice.toPixel));

function drawPatch(picture: Pixels, lattices: Lattice[]) {
  const lattice = mostOf(lattices, ({ sightings }) => sightings.length);
  if (!lattice) return { note: 'No square leads on to the lines of a grid.', picture: over(picture, '') };
  return {
    note: 'These lines were followed furthest, but make no whole square board. One that is smaller than 9x9 needs its size given.',
    picture: over(picture, strokes(linesOf(lattice, lattice.sightings), DOUBT, picture.width / 600, true)),
  };
}

function drawTrial(picture: Pixels, { grid: { lattice, lines }, position }: BoardTrial): Drawings['stages'] {
  const { size, inSquares, readings } = position;
  const segments = segmentsIn(squareSpan(0, 0, lines));
  const [seen, unseen] = [true, false].map((is) => segments.filter((segment) => lattice.shows(segment) === is));
  const unit = Math.max(picture.width, picture.height) / 550;
  const mesh = strokes(linesOf(lattice, seen!), SURE, unit) + strokes(linesOf(lattice, unseen!), DOUBT, unit, true);

  const inset = inSquares ? 0.5 : 0;
  const end = size - 1 + MARGIN;
  const toPicture: Mapping = ([column, row]) => lattice.toPixel([column + inset, row + inset]);
  const view = squareOn(picture, toPicture, { left: -MARGIN, top: -MARGIN, right: end, bottom: end });
  const sizePx = 0.4 * view.pxPerUnit;
  const names = (toPx: Mapping) =>
    range(size).map((at) => {
      const name = printPoint({ column: at, row: at });
      return (
        tag(toPx([at, size]), 0.8 * sizePx, name[0]!) + tag(toPx([-1, size - 1 - at]), 0.8 * sizePx, name.slice(1))
      );
    });
  const classes = (toPx: Mapping) => readings.map((reading, at) => tagOf(reading, toPx(placeOf(at, size)), sizePx));
  const total = (content: Reading['content']) => readings.filter((reading) => reading.content === content).length;
  const doubts = readings.filter(({ confidence }) => confidence < SURE_CONFIDENCE).length;

  return {
    grid: {
      note: `A grid of ${lines} lines each way. The solid pieces were seen (${percent(seen!.length / segments.length)}); the dashed ones are covered or too faint.`,
      picture: over(picture, mesh),
    },
    rectified: {
      note: `The ${size}x${size} board seen square on. Stones should lie ${inSquares ? 'inside the squares' : 'on the crossings'}.`,
      picture: view.with((toPx) => names(toPx).join('')),
    },
    classes: {
      note: `${total('black')} black (X), ${total('white')} white (O), ${total('foreign')} covered (#), and ${doubts} in doubt (?).`,
      picture: view.with((toPx) => [...names(toPx), ...classes(toPx)].join('')),
    },
  };
}

function tagOf({ content, confidence }: Reading, at: Point, sizePx: number): string {
  const isUnsure = confidence < SURE_CONFIDENCE;
  if (content === 'empty' && !isUnsure) return '';
  return tag(at, sizePx, SIGNS[content] + (isUnsure ? '?' : ''), { isDoubtful: isUnsure || content === 'foreign' });
}
