import {
  type Board,
  contentAt,
  type Direction,
  DIRECTIONS,
  type Point,
  runLengths,
  runThrough,
  withStone,
} from './board.ts';

export type Foul = 'overline' | 'double four' | 'double three';

/** Why black may not play on an empty point, if it may not. A five outranks every foul. */
export function foulAt(board: Board, point: Point): Foul | undefined {
  const lengths = runLengths(board, point, 'black');
  if (lengths.includes(5)) return undefined;
  if (lengths.some((length) => length > 5)) return 'overline';

  const after = withStone(board, point, 'black');
  const fours = DIRECTIONS.reduce((count, direction) => count + countFours(after, point, direction), 0);
  if (fours > 1) return 'double four';

  const threes = DIRECTIONS.map((direction) => openFourPoints(after, point, direction)).filter(({ length }) => length);
  if (threes.length < 2) return undefined;
  // A three is false if black may not make it an open four, which is this same question one stone later.
  const isOpenToBlack = (next: Point) => !runLengths(after, next, 'black').includes(5) && !foulAt(after, next);
  return threes.filter((points) => points.some(isOpenToBlack)).length > 1 ? 'double three' : undefined;
}

const emptyEnds = (board: Board, point: Point, direction: Direction) =>
  runThrough(board, point, 'black', direction).ends.filter((end) => contentAt(board, end) === 'empty');

const fivePoints = (board: Board, point: Point, direction: Direction) =>
  emptyEnds(board, point, direction).filter((end) => runThrough(board, end, 'black', direction).length === 5);

const isOpenFour = (board: Board, point: Point, direction: Direction) =>
  runThrough(board, point, 'black', direction).length === 4 && fivePoints(board, point, direction).length === 2;

/** An open four is one four, though it has two points; X.XXX.X is two. */
const countFours = (board: Board, point: Point, direction: Direction) =>
  isOpenFour(board, point, direction) ? 1 : fivePoints(board, point, direction).length;

const openFourPoints = (board: Board, point: Point, direction: Direction) =>
  emptyEnds(board, point, direction).filter(
    (end) =>
      runThrough(board, end, 'black', direction).length === 4 &&
      isOpenFour(withStone(board, end, 'black'), point, direction),
  );
