import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { mapQuad, type Quad, rounded } from '../../../contracts/messages/geometry.ts';
import { findGrid } from '../../../lib/imaging/grid/find-grid.ts';
import type { Grid, Within } from '../../../lib/imaging/grid/grid.ts';
import { MAX_SIZE, MIN_SIZE } from '../rules/board.ts';
import type { BoardHints, BoardScene } from '../schemas/scene.ts';
import { KINDS } from './classes.ts';
import { cornersOn } from './corners.ts';
import { insetOf, pointsOn, sizeOn, stonesAmong } from './points.ts';
import { tracePoints } from './trace.ts';
import { verdictOn } from './verdict.ts';

/** Smaller grids are everywhere, so they are found only when their size or their corners are given. */
export const MIN_FOUND_SIZE = 9;

/** Fails as `no-grid`, `occluded` or `unsure` rather than guess. */
export async function readBoardIn(bytes: Buffer, hints: BoardHints = {}): Promise<BoardScene> {
  const { grid, ways } = await findBoard(bytes, hints);
  const [onCrossings, inSquares] = pointsOn(grid);
  const isInSquares = ways.length === 1 ? ways[0]! : stonesAmong(inSquares) > stonesAmong(onCrossings);
  // Reversi, Pearl and Unruly all have black and white things inside their squares.
  if (isInSquares && hints.mayBePuzzle && !hints.inSquares)
    throw new Failure('no-grid', 'Discs lie inside the squares, as in several games; if this is Gomoku, say so.');
  const [points, between] = isInSquares ? [inSquares, onCrossings] : [onCrossings, inSquares];
  const [rival] = hints.mayBePuzzle && stonesAmong(points) === 0 ? grid.rivals() : [];
  if (rival) throw new Failure('unsure', `The grid may be an empty board, or ${rival}; name the game.`);
  tracePoints(grid, points);
  return {
    game: 'gomoku',
    size: points.size,
    inSquares: isInSquares,
    corners: mapQuad(cornersOn(grid, insetOf(isInSquares)), ([x, y]) => [rounded(x, 2), rounded(y, 2)]),
    ...verdictOn(points, between, { keepDoubts: hints.keepDoubts, isBlurred: grid.isBlurred }),
    picture: grid.picture,
  };
}

/** `ways` holds the values of `inSquares` that the hints and the grid leave open. */
async function findBoard(bytes: Buffer, hints: BoardHints): Promise<{ grid: Grid; ways: boolean[] }> {
  const { size, corners, inSquares, mayBePuzzle } = hints;
  const ways = inSquares === undefined ? [false, true] : [inSquares];
  const [least, most] = size ? [size, size] : [corners ? MIN_SIZE : MIN_FOUND_SIZE, MAX_SIZE];
  const fitting = (cells: number, tried: boolean[]) =>
    tried.filter((way) => sizeOn(cells, way) >= least && sizeOn(cells, way) <= most);

  async function seek(tried: boolean[], within?: Within) {
    const grid = await findGrid(bytes, {
      kinds: Object.values(KINDS),
      isNamed: !mayBePuzzle,
      allows: ({ width, height }) => width === height && fitting(width, tried).length > 0,
      within,
    }).catch((error: unknown) => {
      // Another game's grid is no board either, and callers know only this code for that.
      throw isFailure(error, 'unknown-game') ? new Failure('no-grid', error.message) : error;
    });
    return { grid, ways: fitting(grid.width, tried) };
  }
  if (!corners) return seek(ways);

  const seekWithin = (way: boolean) => seek([way], placeOf(corners, way, size));
  return seekWithin(ways[0]!).catch((error: unknown) => {
    if (ways.length === 1 || !isFailure(error, 'no-grid')) throw error;
    return seekWithin(ways[1]!);
  });
}

function placeOf(corners: Quad, inSquares: boolean, size?: number): Within {
  const cells = size && (inSquares ? size : size - 1);
  return { corners, inset: insetOf(inSquares), size: cells ? { width: cells, height: cells } : undefined };
}
