import {
  clamp,
  distance,
  fitHomography,
  leastSquares,
  type Mapping,
  mapQuad,
  type Point,
  type Quad,
  rectangle,
  signedArea,
} from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { range } from '../../geometry/statistics.ts';
import type { Box } from './grid.ts';

/** Where a grid lies: from grid units to a photo's pixels. */
export interface Lattice extends GridSize {
  toPicture: Mapping;
}

/** A place in grid units, and the pixel where it was seen. */
export interface Sighting {
  place: Point;
  at: Point;
}

/** Fewer nodes than this tell a bend from noise no better than a flat fit. */
const ENOUGH_TO_BEND = 60;
/** How strongly each term of the bend is drawn to nothing, against one node's pull. */
const STIFFNESS = 0.08;
/** In cells. A node that is further from the fit is not of this lattice. */
const STRAY = 0.2;
/** How far past the outermost nodes a bend is followed, as a share of half their span. */
const BEND_REACH = 1.15;

const cornerPlaces = ({ width, height }: GridSize, inset: number) =>
  rectangle(width - 2 * inset, height - 2 * inset, inset, inset);

export const cornersOf = (lattice: Lattice, inset = 0): Quad =>
  mapQuad(cornerPlaces(lattice, inset), lattice.toPicture);

export const areaOf = (lattice: Lattice): number => signedArea(cornersOf(lattice));

export const pitchOf = (lattice: Lattice): number =>
  Math.sqrt(Math.abs(areaOf(lattice)) / (lattice.width * lattice.height));

export const latticeWithin = (corners: Quad, { width, height }: GridSize, inset = 0): Lattice => ({
  width,
  height,
  toPicture: fitHomography(cornerPlaces({ width, height }, inset), corners),
});

/** How far a lattice lies from the flat one with its corners, in cells. */
export function bendOf(lattice: Lattice): number {
  const flat = latticeWithin(cornersOf(lattice), lattice);
  const places = range(25).map((at): Point => [
    ((at % 5) * lattice.width) / 4,
    (Math.floor(at / 5) * lattice.height) / 4,
  ]);
  return (
    Math.max(...places.map((place) => distance(lattice.toPicture(place), flat.toPicture(place)))) / pitchOf(lattice)
  );
}

/** The place that lies at a pixel. */
export function placeAt(lattice: Lattice, at: Point): Point {
  const flat = fitHomography(cornersOf(lattice), rectangle(lattice.width, lattice.height));
  const guess = flat(at);
  const bent = flat(lattice.toPicture(guess));
  return [2 * guess[0] - bent[0], 2 * guess[1] - bent[1]];
}

export function boxRound(points: Point[]): Box {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export const partOf = (toPicture: Mapping, { left, top, right, bottom }: Box): Lattice => ({
  width: right - left,
  height: bottom - top,
  toPicture: ([x, y]) => toPicture([x + left, y + top]),
});

/** With what was its left side on top, so many times over. */
export function turned(lattice: Lattice, quarters = 1): Lattice {
  if (quarters === 0) return lattice;
  const { width, height, toPicture } = lattice;
  return turned({ width: height, height: width, toPicture: ([x, y]) => toPicture([y, height - x]) }, quarters - 1);
}

/** How often it must be turned for its rows to run from left to right in the picture. */
export function quartersToUpright(lattice: Lattice): number {
  const [a, b, c, d] = cornersOf(lattice);
  const unit = ([x, y]: Point): Point => [x / Math.hypot(x, y), y / Math.hypot(x, y)];
  const across = unit([b[0] + c[0] - a[0] - d[0], b[1] + c[1] - a[1] - d[1]]);
  const down = unit([c[0] + d[0] - a[0] - b[0], c[1] + d[1] - a[1] - b[1]]);
  const angle = Math.atan2(across[1] - down[0], across[0] + down[1]);
  return (Math.round(angle / (Math.PI / 2)) + 4) % 4;
}

/** The perspective, and the bend of a page or a lens, that fit the nodes. Undefined if they lie on one line. */
export function fitNodes(sightings: Sighting[]): Mapping | undefined {
  try {
    const first = fitAll(sightings);
    const near = sightings.filter(({ place: [x, y], at }) => {
      const fitted = first([x, y]);
      return distance(fitted, at) < STRAY * distance(fitted, first([x + Math.SQRT1_2, y + Math.SQRT1_2]));
    });
    return near.length === sightings.length || near.length < 4 ? first : fitAll(near);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function fitAll(sightings: Sighting[]): Mapping {
  const places = sightings.map(({ place }) => place);
  const flat = fitHomography(
    places,
    sightings.map(({ at }) => at),
  );
  if (sightings.length < ENOUGH_TO_BEND) return flat;

  const { left, top, right, bottom } = boxRound(places);
  const termsAt = ([x, y]: Point) => {
    const u = clamp((2 * x - left - right) / (right - left), -BEND_REACH, BEND_REACH);
    const v = clamp((2 * y - top - bottom) / (bottom - top), -BEND_REACH, BEND_REACH);
    const [uu, uv, vv] = [u * u, u * v, v * v];
    // A page curls most at its spine, which takes the fourth powers.
    return [1, u, v, uu, uv, vv, uu * u, uu * v, u * vv, vv * v, uu * uu, uu * uv, uv * vv, vv * vv];
  };
  const count = termsAt([0, 0]).length;
  const stiff = range(count).map((term) => range(count + 1).map((other) => (other === term ? STIFFNESS : 0)));
  const [across, down] = [0, 1].map((axis) =>
    leastSquares([...stiff, ...sightings.map(({ place, at }) => [...termsAt(place), at[axis]! - flat(place)[axis]!])]),
  ) as [number[], number[]];
  return (place) => {
    const at = flat(place);
    termsAt(place).forEach((term, index) => {
      at[0] += term * across[index]!;
      at[1] += term * down[index]!;
    });
    return at;
  };
}
