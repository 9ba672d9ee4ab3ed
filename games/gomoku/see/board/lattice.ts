import {
  centroid,
  distance,
  leastSquares,
  type Mapping,
  type Point,
  type Quad,
} from '../../../../contracts/messages/geometry.ts';
import { median, range } from '../../../../lib/geometry/statistics.ts';
import { endsOf, keyOf, type Segment, type Sighting } from './lines.ts';

/** A pixel that lies at `place` on the board, of which only the coordinate `axis` is known exactly. */
interface Clue {
  pixel: Point;
  place: Point;
  axis: number;
  weight: number;
  sighting: Sighting | undefined;
}

/** Roughly known places, which hold a fit until enough lines are seen. */
export interface Anchors {
  places: Quad;
  pixels: Quad;
}

const ANCHOR_WEIGHT = 0.1;
/** In squares. Each fit drops the sightings that are further off than the next of these. */
const TOLERANCES = [0.13, 0.06];
/** A ridge on the terms of the bow, which keeps it flat where no lines are seen. */
const BOW_RIDGE = range(10).map((term) => range(11).map((at) => (at === term ? 0.5 : 0)));
/** Wood grain is fainter than this share of a typical line. */
const MIN_RELATIVE_CONTRAST = 0.25;
/** In squares: how far from a corner the lines have a say in its place. */
const CORNER_REACH = 1.5;

/** The lines of a grid in a picture: a perspective, and a cubic for the bow of the lens and the paper. */
export class Lattice {
  /** From column and row, counted in lines. */
  readonly toPixel: Mapping;
  /** Those that agree with the fit. */
  readonly sightings: Sighting[];
  private readonly clues: Clue[];
  private readonly missOf: (clue: Clue) => number;
  private readonly seen: Set<number>;

  constructor(anchors: Anchors, sightings: Sighting[] = []) {
    const anchored = anchors.places.flatMap((place, at) =>
      [0, 1].map((axis) => ({
        pixel: anchors.pixels[at]!,
        place,
        axis,
        weight: sightings.length > 0 ? ANCHOR_WEIGHT : 1,
        sighting: undefined,
      })),
    );
    const faintest = MIN_RELATIVE_CONTRAST * median(sightings.map(({ contrast }) => contrast));
    const clear = sightings.filter(({ contrast }) => contrast >= faintest).map(clueOf);
    let kept = clear;
    let model = fit([...anchored, ...kept]);
    for (const tolerance of TOLERANCES) {
      const agreeing = clear.filter((clue) => Math.abs(model.missOf(clue)) < tolerance);
      if (agreeing.length === kept.length && agreeing.every((clue, at) => clue === kept[at])) continue;
      kept = agreeing;
      model = fit([...anchored, ...kept]);
    }
    ({ toPixel: this.toPixel, missOf: this.missOf } = model);
    this.clues = kept;
    this.sightings = kept.map(({ sighting }) => sighting!);
    this.seen = new Set(this.sightings.map(({ column, row, axis }) => keyOf(column, row, axis)));
  }

  shows({ column, row, axis }: Segment): boolean {
    return this.seen.has(keyOf(column, row, axis));
  }

  /** How many of the segments that meet at a crossing are seen, on one axis. */
  armsAt([column, row]: Point, axis: 0 | 1): number {
    const before = this.shows({ column: column - 1 + axis, row: row - axis, axis });
    return Number(before) + Number(this.shows({ column, row, axis }));
  }

  isCrossing(place: Point): boolean {
    return this.armsAt(place, 0) > 0 && this.armsAt(place, 1) > 0;
  }

  /** Whether it is seen to meet a line across it, which the edge of a board or a frame around the grid does not. */
  isJoined(segment: Segment): boolean {
    return this.shows(segment) && endsOf(segment).some((end) => this.isCrossing(end));
  }

  sidesOfSquare([column, row]: Point): number {
    return this.countShown([
      { column, row, axis: 0 },
      { column, row, axis: 1 },
      { column, row: row + 1, axis: 0 },
      { column: column + 1, row, axis: 1 },
    ]);
  }

  countShown(segments: Segment[]): number {
    return segments.filter((segment) => this.shows(segment)).length;
  }

  /** Finer than `toPixel`: it also follows what the nearest lines say against the fit of the whole. */
  locate(place: Point): Point {
    const near = this.clues.filter((clue) => distance(clue.place, place) < 3 * CORNER_REACH);
    const [du = 0, dv = 0] = [0, 1].map((axis) => {
      // The fit itself counts as half a line.
      let [sum, total] = [0, 0.5];
      for (const clue of near.filter((other) => other.axis === axis)) {
        const weight = Math.exp(-0.5 * (distance(clue.place, place) / CORNER_REACH) ** 2);
        sum += weight * this.missOf(clue);
        total += weight;
      }
      return sum / total;
    });
    return this.toPixel([place[0] + du, place[1] + dv]);
  }
}

function clueOf(sighting: Sighting): Clue {
  const { column, row, axis, pixel } = sighting;
  return { pixel, place: axis ? [column, row + 0.5] : [column + 0.5, row], axis: 1 - axis, weight: 1, sighting };
}

function fit(clues: Clue[]) {
  const middle = centroid(clues.map(({ place }) => place));
  const { toPlace, toPixel } = fitPerspective(clues, middle);
  const offsetOf = ({ pixel, place, axis }: Clue) => toPlace(pixel)[axis]! - place[axis]!;

  const reach = Math.max(4, ...clues.map(({ place }) => distance(place, middle) / Math.SQRT2));
  const equationOf = (clue: Clue) => {
    const x = (clue.place[0] - middle[0]) / reach;
    const y = (clue.place[1] - middle[1]) / reach;
    return [1, y, y * y, y * y * y, x, x * y, x * y * y, x * x, x * x * y, x * x * x, offsetOf(clue)];
  };
  const [bowU = [], bowV = []] = [0, 1].map((axis) => {
    const lines = clues.filter((clue) => clue.axis === axis && clue.weight === 1);
    return leastSquares([...BOW_RIDGE, ...lines.map(equationOf)]);
  });
  const bowed: Mapping = (place) => {
    const x = (place[0] - middle[0]) / reach;
    const y = (place[1] - middle[1]) / reach;
    return [place[0] + cubic(bowU, x, y), place[1] + cubic(bowV, x, y)];
  };
  return {
    toPixel: (place: Point) => toPixel(bowed(place)),
    missOf: ({ pixel, place, axis }: Clue) => toPlace(pixel)[axis]! - bowed(place)[axis]!,
  };
}

const cubic = (k: number[], x: number, y: number) =>
  k[0]! +
  y * (k[1]! + y * (k[2]! + y * k[3]!)) +
  x * (k[4]! + y * (k[5]! + y * k[6]!) + x * (k[7]! + y * k[8]! + x * k[9]!));

/** Fitted from the picture to the board, where lying on a line is one linear equation. */
function fitPerspective(clues: Clue[], [u0, v0]: Point): { toPlace: Mapping; toPixel: Mapping } {
  const origin = centroid(clues.map(({ pixel }) => pixel));
  const [x0, y0] = origin;
  const pitch =
    Math.max(...clues.map(({ pixel }) => distance(pixel, origin))) /
    Math.max(...clues.map(({ place }) => distance(place, [u0, v0])));
  const equations = clues.map(({ pixel, place, axis, weight }) => {
    const x = ((pixel[0] - x0) / pitch) * weight;
    const y = ((pixel[1] - y0) / pitch) * weight;
    const known = axis ? place[1] - v0 : place[0] - u0;
    return axis
      ? [0, 0, 0, x, y, weight, -known * x, -known * y, known * weight]
      : [x, y, weight, 0, 0, 0, -known * x, -known * y, known * weight];
  });
  // A few squares say little about perspective, so it is held back until there are more.
  equations.push([0, 0, 0, 0, 0, 0, 0.5, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0.5, 0]);
  const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = leastSquares(equations);
  return {
    toPlace: (pixel) => {
      const x = (pixel[0] - x0) / pitch;
      const y = (pixel[1] - y0) / pitch;
      const w = g * x + h * y + 1;
      return [u0 + (a * x + b * y + c) / w, v0 + (d * x + e * y + f) / w];
    },
    toPixel: (place) => {
      const u = place[0] - u0;
      const v = place[1] - v0;
      const scale = pitch / ((a - g * u) * (e - h * v) - (b - h * u) * (d - g * v));
      return [
        x0 + scale * ((u - c) * (e - h * v) - (b - h * u) * (v - f)),
        y0 + scale * ((a - g * u) * (v - f) - (u - c) * (d - g * v)),
      ];
    },
  };
}
