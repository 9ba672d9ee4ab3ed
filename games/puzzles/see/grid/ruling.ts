import { distance, type Quad } from '../../../../contracts/messages/geometry.ts';
import { quantile, range } from '../../../../lib/geometry/statistics.ts';
import type { Mat } from '../../../../lib/imaging/opencv.ts';
import { rectify } from '../../../../lib/imaging/rectify.ts';
import { type Grid, stripProfile } from './lattice.ts';
import { zeros } from '../pixels/plane.ts';

const SIDE_PX = 320;
const STRIPS = 32;
const FLANK_PX = 4;
const COUNTS = range(17, 4);
const MIN_CELL_PX = 12;
const MIN_DEPTH = 0.02;

/** The grid of thin lines within a border, whatever bolder things are drawn between them, such as a loop. */
export function ruledGrid(grey: Mat, corners: Quad): Grid | undefined {
  const pixels = rectify(grey, corners, SIDE_PX, SIDE_PX, 0);
  const width = countCells(depthsIn(pixels, 1, SIDE_PX), distance(corners[0], corners[1]));
  const height = width && countCells(depthsIn(pixels, SIDE_PX, 1), distance(corners[0], corners[3]));
  return width && height ? { corners, width, height } : undefined;
}

/** For each strip, how much darker each position along it is than both its sides. */
function depthsIn(pixels: Buffer, step: number, stride: number): Float32Array[] {
  const breadth = SIDE_PX / STRIPS;
  return range(STRIPS).map((strip) => {
    const profile = stripProfile(pixels, SIDE_PX, step, stride, strip * breadth, (strip + 1) * breadth);
    const depths = zeros(SIDE_PX);
    for (let at = 0; at < SIDE_PX; at++) {
      const isInside = at >= FLANK_PX && at < SIDE_PX - FLANK_PX;
      const ground = isInside ? Math.min(profile[at - FLANK_PX]!, profile[at + FLANK_PX]!) : 0;
      depths[at] = (ground - profile[at]!) / (ground + 20);
    }
    return depths;
  });
}

/** Every divisor of the true count fits as well, so the largest count that fits is taken. */
function countCells(depths: Float32Array[], lengthPx: number): number | undefined {
  const lines = range(SIDE_PX).map((at) =>
    quantile(
      depths.map((strip) => Math.max(strip[Math.max(at - 1, 0)]!, strip[at]!, strip[Math.min(at + 1, SIDE_PX - 1)]!)),
      0.35,
    ),
  );
  const counts = COUNTS.filter((count) => lengthPx / count >= MIN_CELL_PX);
  const fits = counts.map((count) => {
    const teeth = range(count - 1, 1).map((line) => Math.round((line * SIDE_PX) / count));
    return quantile(
      teeth.map((at) => Math.max(...lines.slice(at - 3, at + 3))),
      0.1,
    );
  });
  return counts.findLast((_, at) => fits[at]! > Math.max(MIN_DEPTH, 0.6 * Math.max(...fits)));
}
