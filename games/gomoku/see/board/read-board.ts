import { Failure } from '../../../../contracts/messages/failure.ts';
import { mapQuad, type Quad, rounded, shortestSide } from '../../../../contracts/messages/geometry.ts';
import { cv, loadOpenCv } from '../../../../lib/imaging/opencv.ts';
import { checkCorners, decodePicture } from '../../../../lib/imaging/picture.ts';
import type { Pixels } from '../../../../lib/imaging/pixels.ts';
import type { BoardHints, BoardScene } from '../../schemas/scene.ts';
import { findGrids, gridWithin } from './find-grid.ts';
import { type Position, readPosition, shareOfLinesSeen, shareOfSquaresMarked } from './position.ts';
import { WORKING_SIDE_PX } from './sampler.ts';
import { verdictOn } from './verdict.ts';

const MIN_BOARD_PX = 40;
/** A puzzle's walls and pictures look like a hand, so a covered grid is a board only if it is named as one. */
const MAX_COVERED_UNNAMED = 3;
const MIN_LINES_SEEN = 0.45;
/** The most squares that may be written in: few, when the picture may as well show a puzzle. */
const MAX_MARKED = { named: 0.25, unnamed: 0.06 };

/** Fails as `no-grid`, `occluded` or `unsure` rather than guess. */
export async function readBoardIn(bytes: Buffer, hints: BoardHints = {}): Promise<BoardScene> {
  const picture = await decodePicture(bytes, WORKING_SIDE_PX);
  const { original, scale } = picture;
  if (hints.corners) checkCorners(hints.corners, original);
  else if (!cv) await loadOpenCv();
  const corners = hints.corners && mapQuad(hints.corners, ([x, y]) => [x * scale, y * scale]);
  const position = findPosition(picture, corners, hints);
  if (!position) throw noBoard(hints);
  return {
    game: 'gomoku',
    size: position.size,
    inSquares: position.inSquares,
    corners: mapQuad(position.corners, ([x, y]) => [rounded(x / scale, 2), rounded(y / scale, 2)]),
    ...verdictOn(position, hints.keepDoubts),
    picture: original,
  };
}

function findPosition(pixels: Pixels, corners: Quad | undefined, hints: BoardHints): Position | undefined {
  if (Math.min(pixels.width, pixels.height, corners ? shortestSide(corners) : Infinity) < MIN_BOARD_PX)
    return undefined;
  const { mayBePuzzle } = hints;
  const isCalibrated = corners && hints.size && !mayBePuzzle;
  for (const grid of corners ? [gridWithin(pixels, corners, hints)] : findGrids(pixels, hints)) {
    const position = readPosition(pixels, grid);
    if (shareOfLinesSeen(grid, position) < MIN_LINES_SEEN) continue;
    if (isCalibrated) return position;
    // Pearl, Unruly and Light Up all have black and white things inside their squares.
    if (mayBePuzzle && position.inSquares && !hints.inSquares) continue;
    if (mayBePuzzle && position.readings.filter(({ content }) => content === 'foreign').length > MAX_COVERED_UNNAMED)
      continue;
    if (
      shareOfSquaresMarked(pixels, grid, position, Boolean(mayBePuzzle)) <=
      MAX_MARKED[mayBePuzzle ? 'unnamed' : 'named']
    )
      return position;
  }
  return undefined;
}

function noBoard({ size, corners }: BoardHints): Failure {
  const board = size ? `${size}x${size} board` : 'board';
  return new Failure(
    'no-grid',
    corners
      ? `The lines between those corners fit no ${board}; the corners are the outermost playing points.`
      : `No ${board} was found in the picture; it must be whole, sharp and in view.`,
  );
}
