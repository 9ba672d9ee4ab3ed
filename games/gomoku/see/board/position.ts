import { mapQuad, type Point, type Quad, rectangle } from '../../../../contracts/messages/geometry.ts';
import { median, range } from '../../../../lib/geometry/statistics.ts';
import type { Pixels } from '../../../../lib/imaging/pixels.ts';
import type { Grid } from './find-grid.ts';
import type { Content } from './layers.ts';
import { brightnessAt, endsOf, segmentsIn, squareSpan } from './lines.ts';
import { BEYOND_DOUBT, isStone, type Reading, readPoints, shifted } from './points.ts';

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
    const excluded = range(size ** 2).map((at) => ruledOut(grid, placeOf(at, size), inSquares));
    return {
      size,
      inSquares,
      corners,
      readings: readPoints(pixels, { toPixel, points: size, inSquares }, (at) => excluded[at]!),
    };
  };
  if (grid.inSquares !== undefined) return read(grid.inSquares);

  // A stone on a crossing hides the lines that meet there, and one in a square leaves its sides in view.
  const stonesThat = ({ size, readings }: Position, fit: (place: Point) => boolean) =>
    readings.filter((reading, at) => isStone(reading) && reading.confidence >= BEYOND_DOUBT && fit(placeOf(at, size)))
      .length;
  const [onCrossings, inSquares] = [read(false), read(true)];
  const hiding = stonesThat(onCrossings, (place) => lattice.armsAt(place, 0) + lattice.armsAt(place, 1) <= 1);
  const framed = stonesThat(inSquares, (place) => lattice.sidesOfSquare(place) >= 3 && standsOut(pixels, grid, place));
  return framed > hiding ? inSquares : onCrossings;
}

/** What cannot lie on a point, going by the lines that are seen around it. */
function ruledOut({ lattice, lines }: Grid, place: Point, inSquares: boolean): Content[] {
  if (inSquares) return lattice.sidesOfSquare(place) === 4 ? ['foreign'] : [];
  const [across, down] = [lattice.armsAt(place, 0), lattice.armsAt(place, 1)];
  // A stone that lies off centre bares the arms on one side only.
  if (across === 2 || down === 2) return ['black', 'white', 'foreign'];
  const isOnEdge = place.some((line) => line === 0 || line === lines - 1);
  return across + down >= (isOnEdge ? 1 : 2) ? ['foreign'] : [];
}

/** Whether a square's middle is unlike its corners. The network is not trusted here, as it may be reading the wrong way. */
function standsOut(pixels: Pixels, { lattice }: Grid, [column, row]: Point): boolean {
  const brightnessIn = (inset: number) =>
    median(
      rectangle(1 - 2 * inset, 1 - 2 * inset, column + inset, row + inset).map((place) =>
        brightnessAt(pixels, ...lattice.toPixel(place)),
      ),
    );
  const [middle, corners] = [brightnessIn(0.4), brightnessIn(0.12)];
  return Math.abs(middle - corners) > MARK_CONTRAST * (corners + 20);
}

/** Of the lines that nothing covers, the share that was seen, on the worse axis. */
export function shareOfLinesSeen({ lattice, lines }: Grid, { size, inSquares, readings }: Position): number {
  const isEmpty = ([column, row]: Point) =>
    column < 0 || row < 0 || column >= size || row >= size || readings[row * size + column]!.content === 'empty';
  const bare = segmentsIn(squareSpan(0, 0, lines)).filter((segment) => {
    const { column, row, axis } = segment;
    return inSquares
      ? isEmpty([column, row]) && isEmpty([column - axis, row - 1 + axis])
      : endsOf(segment).every(isEmpty);
  });
  const byAxis = [0, 1].map((axis) => bare.filter((segment) => segment.axis === axis));
  return Math.min(...byAxis.map((some) => (some.length < MIN_WITNESSES ? 1 : lattice.countShown(some) / some.length)));
}

/** Of the squares that no stone is near, the share with something in them: a digit, a picture, or more lines. */
export function shareOfSquaresMarked(
  pixels: Pixels,
  { lattice, lines }: Grid,
  position: Position,
  evenIfCovered: boolean,
): number {
  const { size, inSquares, readings } = position;
  const around = inSquares ? [0] : [0, 1, size, size + 1];
  const bare = range((lines - 1) ** 2)
    .map((at) => placeOf(at, lines - 1))
    .filter(([column, row]) => !around.some((step) => isStone(readings[row * size + column + step])))
    .filter((square) => evenIfCovered || lattice.sidesOfSquare(square) >= 3);
  const marked = bare.filter(([column, row]) => {
    const samples = range(25).map((at) => {
      const [across, down] = placeOf(at, 5);
      return brightnessAt(pixels, ...lattice.toPixel([column + 0.3 + across / 10, row + 0.3 + down / 10]));
    });
    // A square that is filled shows only against its neighbour.
    const hasNeighbour = bare.some((other) => other[0] === column + 1 && other[1] === row);
    if (hasNeighbour) samples.push(brightnessAt(pixels, ...lattice.toPixel([column + 1.5, row + 0.5])));
    return Math.max(...samples) - Math.min(...samples) > MARK_CONTRAST * (median(samples) + 40);
  });
  return marked.length / Math.max(bare.length, MIN_WITNESSES);
}
