import { mapQuad, type Point, type Quad, rectangle } from '../../../../contracts/geometry.ts';
import { median, range } from '../../statistics.ts';
import type { Grid } from './find-grid.ts';
import { brightnessAt, endsOf, segmentsIn, squareSpan } from './lines.ts';
import { isStone, type Reading, readPoints, shifted } from './points.ts';
import type { Pixels } from './top-view.ts';

/** What lies on a grid, whether or not it turns out to be a board. */
export interface Position {
  size: number;
  inSquares: boolean;
  corners: Quad;
  /** By rows, from the first corner. */
  readings: Reading[];
}

/** A square is written in if a part of its middle differs from the rest by this share. */
const MARK_CONTRAST = 0.22;
/** With fewer bare lines or squares than this, they prove nothing. */
const MIN_WITNESSES = 12;

export const placeOf = (index: number, size: number): Point => [index % size, Math.floor(index / size)];

export function readPosition(pixels: Pixels, grid: Grid): Position {
  const { lattice, lines } = grid;
  const read = (inSquares: boolean): Position => {
    const [size, inset] = inSquares ? [lines - 1, 0.5] : [lines, 0];
    const corners = mapQuad(rectangle(size - 1, size - 1, inset, inset), (corner) => lattice.locate(corner));
    const toPixel = shifted(lattice.toPixel, inset, inset);
    return { size, inSquares, corners, readings: readPoints(pixels, { toPixel, points: size, inSquares }) };
  };
  if (grid.inSquares !== undefined) return read(grid.inSquares);

  // A stone on a crossing hides the lines that meet there, and one in a square leaves its sides in view.
  const stonesThat = ({ size, readings }: Position, fit: (place: Point) => boolean) =>
    readings.filter((reading, at) => isStone(reading) && fit(placeOf(at, size))).length;
  const [onCrossings, inSquares] = [read(false), read(true)];
  const hiding = stonesThat(onCrossings, (place) => lattice.armsAt(place, 0) + lattice.armsAt(place, 1) <= 1);
  return stonesThat(inSquares, (place) => lattice.sidesOfSquare(place) >= 3) > hiding ? inSquares : onCrossings;
}

/** Of the lines that nothing covers, the share that was seen. */
export function shareOfLinesSeen({ lattice, lines }: Grid, { size, inSquares, readings }: Position): number {
  const isEmpty = ([column, row]: Point) =>
    column < 0 || row < 0 || column >= size || row >= size || readings[row * size + column]!.content === 'empty';
  const bare = segmentsIn(squareSpan(0, 0, lines)).filter((segment) => {
    const { column, row, axis } = segment;
    return inSquares
      ? isEmpty([column, row]) && isEmpty([column - axis, row - 1 + axis])
      : endsOf(segment).every(isEmpty);
  });
  return bare.length < MIN_WITNESSES ? 1 : lattice.countShown(bare) / bare.length;
}

/** Of the squares that no stone is near, the share with something in them: a digit, a picture, or more lines. */
export function shareOfSquaresMarked(pixels: Pixels, { lattice, lines }: Grid, position: Position): number {
  const { size, inSquares, readings } = position;
  const around = inSquares ? [0] : [0, 1, size, size + 1];
  const bare = range((lines - 1) ** 2)
    .map((at) => placeOf(at, lines - 1))
    .filter(([column, row]) => !around.some((step) => isStone(readings[row * size + column + step])))
    .filter((square) => lattice.sidesOfSquare(square) >= 3);
  const marked = bare.filter(([column, row]) => {
    const samples = range(25).map((at) => {
      const [across, down] = placeOf(at, 5);
      return brightnessAt(pixels, ...lattice.toPixel([column + 0.3 + across / 10, row + 0.3 + down / 10]));
    });
    return Math.max(...samples) - Math.min(...samples) > MARK_CONTRAST * (median(samples) + 40);
  });
  return marked.length / Math.max(bare.length, MIN_WITNESSES);
}
