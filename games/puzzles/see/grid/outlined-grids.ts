import { distance, type Quad, rectangle, shortestSide, signedArea } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { Mat } from '../../../../lib/imaging/opencv.ts';
import { fitLattice, type Grid, type Lattice } from './lattice.ts';
import { findOutlines, withoutTwins } from '../../../../lib/imaging/outlines.ts';
import type { Raster } from '../pixels/sampling.ts';
import { snapToBorder } from './snap.ts';

const MAX_OUTLINES = 40;
/** Several outlines snap to the same border. */
const TWINS_PX = 2;
const MIN_CLARITY = 0.14;
const MAX_CELL_STRETCH = 3;

/** The four-sided shapes in which a grid may lie. */
export function bordersIn(grey: Mat, corners?: Quad): Quad[] {
  const pixels: Raster = [grey.getData(), 1, grey.cols, grey.rows];
  const snapped = (outlines: Quad[]) => outlines.map((outline) => snapToBorder(pixels, outline));
  const outlines = corners
    ? [corners, ...snapped([corners])]
    : [rectangle(grey.cols, grey.rows), ...withoutTwins(snapped(findOutlines(grey).slice(0, MAX_OUTLINES)), TWINS_PX)];
  return outlines.filter((outline) => shortestSide(outline) >= 24);
}

/** The grids that fill those shapes, likeliest first. */
export const gridsWithin = (grey: Mat, borders: Quad[], size?: GridSize): Grid[] =>
  borders
    .map((border) => fitLattice(grey, border, size))
    .filter((lattice) => lattice.clarity >= MIN_CLARITY && cellStretch(lattice) <= MAX_CELL_STRETCH)
    .sort((a, b) => merit(b) - merit(a));

/** A block of cells inside a grid is as clear as the grid, so size counts too. */
const merit = ({ corners, clarity }: Lattice) => signedArea(corners) * clarity;

function cellStretch({ corners: [a, b, , d], width, height }: Grid): number {
  const ratio = distance(a, b) / width / (distance(a, d) / height);
  return Math.max(ratio, 1 / ratio);
}
