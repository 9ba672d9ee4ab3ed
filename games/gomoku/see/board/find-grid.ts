import {
  centroid,
  distance,
  mapQuad,
  type Point,
  type Quad,
  rectangle,
  signedArea,
} from '../../../../contracts/messages/geometry.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import type { Pixels } from '../../../../lib/imaging/pixels.ts';
import { upright } from '../../../../lib/imaging/outlines.ts';
import { MAX_SIZE, MIN_SIZE } from '../../rules/board.ts';
import type { BoardHints } from '../../schemas/scene.ts';
import { findExtent, runsOn } from './extent.ts';
import { growLattice, linesAcross } from './grow.ts';
import { Lattice } from './lattice.ts';
import { isInside, segmentsIn, sight, squareSpan } from './lines.ts';
import { findSquares } from './squares.ts';

/** A square grid whose lines count from 0 at the top left. */
export interface Grid {
  lattice: Lattice;
  lines: number;
  /** Undefined while only the stones can tell. */
  inSquares?: boolean;
}

/** Smaller grids are everywhere, so they are found only when their size is given. */
const MIN_FOUND_SIZE = 9;
const SEEDS_PER_PASS = 8;
/** With this share of its lines seen, a grid has no better rival. */
const CONVINCING = 0.6;
/** In squares. Lines that were sought further than this from where they are, are sought again. */
const SETTLED = 0.08;
/** A fit that moves a corner this far has locked onto the lines of a grid of another size or kind. */
const MAX_SLIP = 0.5;
const SAME_PLACE = 0.15;
const MANY_SEGMENTS = 250;

const shareSeen = ({ lattice, lines }: Grid) => lattice.sightings.length / (2 * lines * (lines - 1));

/** The whole square grids in a picture, the likeliest first. OpenCV must be loaded. */
export function* findGrids(pixels: Pixels, { size, inSquares }: BoardHints): Generator<Grid> {
  const ways = inSquares === undefined ? [0, 1] : [Number(inSquares)];
  const lineCounts = size ? ways.map((extra) => size + extra) : range(MAX_SIZE - MIN_FOUND_SIZE + 1, MIN_FOUND_SIZE);
  for (const squares of findSquares(pixels)) {
    let untried = squares;
    for (let tries = 0; tries < SEEDS_PER_PASS && untried.length > 0; tries++) {
      const seed = untried.shift()!;
      const grown = growLattice(pixels, seed);
      if (!grown || linesAcross(grown.span) < lineCounts[0]! - 2) continue;
      const { lattice, span } = grown;
      untried = unexplained(untried, lattice);
      const extent = findExtent(pixels, lattice, span, lineCounts);
      if (!extent || runsOn(pixels, lattice, extent)) continue;
      const lines = linesAcross(extent);
      const corners = mapQuad(rectangle(lines - 1, lines - 1, extent.left, extent.top), lattice.toPixel);
      if (!corners.every((corner) => isInside(pixels, corner))) continue;
      yield { ...fitGrid(pixels, upright(corners), lines, false), inSquares: size ? lines > size : inSquares };
    }
  }
}

/** Leaves out the squares from which the same lines would only be found again. */
function unexplained(squares: Quad[], lattice: Lattice): Quad[] {
  const known = lattice.sightings
    .filter(({ column, row, axis }) => axis === 0 && lattice.sidesOfSquare([column, row]) >= 3)
    .map(({ column, row }) => lattice.toPixel([column + 0.5, row + 0.5]));
  return squares.filter((square) => {
    const [[x, y], area] = [centroid(square), signedArea(square)];
    return !known.some((middle) => (middle[0] - x) ** 2 + (middle[1] - y) ** 2 < SAME_PLACE ** 2 * area);
  });
}

/** The grid between known outermost playing points, of the size and kind that fits the lines best. */
export function gridWithin(pixels: Pixels, corners: Quad, { size, inSquares }: BoardHints): Grid {
  const grids: Grid[] = [];
  for (const points of size ? [size] : range(MAX_SIZE - MIN_SIZE + 1, MIN_SIZE)) {
    for (const way of inSquares === undefined ? [false, true] : [inSquares]) {
      const grid = fitGrid(pixels, corners, points, way);
      if (size && shareSeen(grid) > CONVINCING) return grid;
      grids.push(grid);
    }
  }
  // Every other line of a grid is seen as well as all of them are, and a grid twice as fine has half its lines right.
  const merit = (grid: Grid) => shareSeen(grid) ** 2 * grid.lattice.sightings.length;
  const best = grids.reduce((one, other) => (merit(other) > merit(one) ? other : one));
  return size || best.inSquares ? best : { ...best, inSquares };
}

function fitGrid(pixels: Pixels, corners: Quad, points: number, inSquares: boolean): Grid {
  const [lines, inset] = inSquares ? [points + 1, 0.5] : [points, 0];
  const anchors = { places: rectangle(points - 1, points - 1, inset, inset), pixels: corners };
  const segments = segmentsIn(squareSpan(0, 0, lines));
  const pitch = Math.sqrt(signedArea(corners)) / (points - 1);
  const probes: Point[] = [
    ...anchors.places,
    ...range(4).map((side) => centroid([anchors.places[side]!, anchors.places[(side + 1) % 4]!])),
  ];
  let lattice = new Lattice(anchors);
  for (let round = 0; round < 3; round++) {
    const { toPixel } = lattice;
    // The first round has only to find how the lines bow.
    const isRough = round === 0 && segments.length > MANY_SEGMENTS;
    const sought = isRough ? segments.filter(({ column, row }) => (column + row) % 3 === 0) : segments;
    lattice = new Lattice(
      anchors,
      sought.map((segment) => sight(pixels, toPixel, segment)).filter((sighting) => sighting !== undefined),
    );
    if (!isRough && probes.every((place) => distance(toPixel(place), lattice.toPixel(place)) < SETTLED * pitch)) break;
  }
  const hasSlipped = anchors.places.some(
    (place, at) => distance(lattice.toPixel(place), corners[at]!) > MAX_SLIP * pitch,
  );
  return { lattice: hasSlipped ? new Lattice(anchors) : lattice, lines, inSquares };
}
