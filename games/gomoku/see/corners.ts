// Stones are placed by a board's corners, so these are fitted to the lines more closely than reading needs.
import {
  fitHomography,
  leastSquares,
  mapQuad,
  type Point,
  type Quad,
  rectangle,
} from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { minus, plus } from '../../../lib/geometry/vectors.ts';
import { likeliest } from '../../../lib/imaging/grid/choice.ts';
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import { LAYER } from './classes.ts';

/** The cells along a side of the patch that is looked at in each corner. */
const PATCH = 3;
const CELL_PX = 32;
const VIEW_PX = (PATCH + 1) * CELL_PX;
/** Half of the window in which a piece of line is sought. */
const [ACROSS_PX, ALONG_PX] = [7, 6];
/** In cells: how far a piece may lie from the first fit, and from the second, and still count. */
const SCATTERS = [0.1, 0.035];
/** How strongly the shift, and its two slopes, are drawn to nothing, against one piece's pull. */
const STIFFNESS = [0.03, 0.15, 0.15];

/** The outermost playing points, which lie `inset` cells inside the outermost lines. */
export function cornersOn(grid: Grid, inset: number): Quad {
  const span = grid.width - 2 * inset;
  return mapQuad(rectangle(span, span, inset, inset), (corner) => {
    const first = corner.map((unit) => (unit < 1 ? 0 : grid.width - PATCH)) as Point;
    const [left, top] = plus(first, [-0.5, -0.5]);
    const rgb = grid.view({ left, top, right: left + PATCH + 1, bottom: top + PATCH + 1 }, VIEW_PX, VIEW_PX).getData();
    // So small a patch is flat, whatever bend was fitted to the whole grid.
    const patch = rectangle(PATCH, PATCH, ...first);
    const seen = mapQuad(patch, grid.toPicture);
    const toFlat = fitHomography(seen, patch);
    const shiftAlong = (axis: 0 | 1) =>
      shiftAtOrigin(
        piecesAcross(axis).flatMap((middle) => {
          const place = plus(first, middle);
          const off = isBare(grid, place) ? centreOfLine(profileAt(rgb, middle, axis)) : undefined;
          if (off === undefined) return [];
          const found = toFlat(grid.toPicture(plus(place, axis ? [0, off] : [off, 0])));
          return [[1, ...minus(place, corner), found[axis] - place[axis]]];
        }),
      );
    return fitHomography(patch, seen)(plus(corner, [shiftAlong(0), shiftAlong(1)]));
  });
}

/** The middles of the sides of a patch's cells. */
const piecesAcross = (axis: 0 | 1): Point[] =>
  range(PATCH + 1).flatMap((line) =>
    range(PATCH).map((cell): Point => (axis ? [cell + 0.5, line] : [line, cell + 0.5])),
  );

const isBare = (grid: Grid, [x, y]: Point) =>
  [-0.5, 0.5]
    .flatMap((step): Point[] => [
      [x + step, y],
      [x, y + step],
    ])
    .filter((place) => place.every((unit) => unit >= 0 && unit <= grid.width))
    .every((place) => likeliest(grid.classesAt(LAYER, place)) === 'empty');

/** Of the green channel, in which JPEG loses least. */
function profileAt(rgb: Buffer, [x, y]: Point, axis: 0 | 1): number[] {
  const middle = (y + 0.5) * CELL_PX * VIEW_PX + (x + 0.5) * CELL_PX;
  const [across, along] = axis ? [VIEW_PX, 1] : [1, VIEW_PX];
  return range(2 * ACROSS_PX, -ACROSS_PX).map((step) => {
    let sum = 0;
    for (let run = -ALONG_PX; run < ALONG_PX; run++) sum += rgb[3 * (middle + step * across + run * along) + 1]!;
    return sum;
  });
}

/** In cells from the profile's middle, for a dark line or a light one. The edge of a shadow is neither. */
function centreOfLine(profile: number[]): number | undefined {
  const [start, rise] = [profile[0]!, profile.at(-1)! - profile[0]!];
  const contrasts = profile.map((level, at) => level - start - (rise * at) / (profile.length - 1));
  const peak = contrasts.reduce((most, contrast) => (Math.abs(contrast) > Math.abs(most) ? contrast : most));
  if (Math.abs(peak) <= Math.abs(rise)) return undefined;
  const inks = contrasts.map((contrast) => Math.max(contrast / peak - 0.25, 0));
  const centre = inks.reduce((sum, ink, at) => sum + ink * at, 0) / inks.reduce((sum, ink) => sum + ink);
  return (centre + 0.5 - ACROSS_PX) / CELL_PX;
}

/** Fits a plane to rows of 1, x, y and a shift. Those that stray from it, as a double border does, count less and less. */
function shiftAtOrigin(rows: number[][]): number {
  const stiff = STIFFNESS.map((pull, term) => range(4).map((other) => (other === term ? pull : 0)));
  let plane = [0, 0, 0];
  for (const scatter of SCATTERS) {
    const weighed = rows.map((row) => {
      const miss = plane.reduce((rest, factor, term) => rest - factor * row[term]!, row[3]!);
      return row.map((value) => value / (1 + (miss / scatter) ** 2));
    });
    plane = leastSquares([...stiff, ...weighed]);
  }
  return plane[0]!;
}
