import type { Contour } from '@u4/opencv4nodejs';
import {
  centroid,
  distance,
  mapQuad,
  type Quad,
  shortestSide,
  signedArea,
} from '../../../../contracts/messages/geometry.ts';
import { cv } from '../../../../lib/imaging/opencv.ts';
import { fourCornersOf } from '../../../../lib/imaging/outlines.ts';
import type { Pixels } from '../../../../lib/imaging/pixels.ts';
import { probe } from '../../../../lib/imaging/stages/probe.ts';

/** No one threshold suits faint lines, noise and blur alike. */
const PASSES = [
  { sidePx: 800, darkerBy: 4 },
  { sidePx: 1400, darkerBy: 2 },
  { sidePx: 500, darkerBy: 1 },
];
const WINDOW_PX = 11;
const MIN_SIDE_PX = 5;
const MAX_SQUARES = 1000;

/** For each of several thresholds, the shapes that may be one empty square of a grid, the likeliest first. */
export function* findSquares({ rgb, width, height }: Pixels): Generator<Quad[]> {
  const grey = new cv.Mat(rgb, height, width, cv.CV_8UC3).cvtColor(cv.COLOR_RGB2GRAY);
  for (const { sidePx, darkerBy } of PASSES) {
    const scale = Math.min(1, sidePx / Math.max(width, height));
    const [rows, columns] = [Math.ceil(height * scale), Math.ceil(width * scale)];
    const mask = grey
      .resize(rows, columns, 0, 0, cv.INTER_AREA)
      .gaussianBlur(new cv.Size(3, 3), 0.7)
      .adaptiveThreshold(255, cv.ADAPTIVE_THRESH_MEAN_C, cv.THRESH_BINARY, WINDOW_PX, darkerBy);
    const quads = mask
      .findContours(cv.RETR_LIST, cv.CHAIN_APPROX_SIMPLE)
      .flatMap((contour) => asParallelogram(contour, (Math.min(rows, columns) / 4) ** 2));
    probe?.threshold(mask, quads);
    yield byCompany(quads.slice(0, MAX_SQUARES)).map((quad) =>
      mapQuad(quad, ([x, y]) => [(x * width) / columns, (y * height) / rows]),
    );
  }
}

function asParallelogram(contour: Contour, maxArea: number): Quad[] {
  const { area } = contour;
  if (area < MIN_SIDE_PX ** 2 || area > maxArea) return [];
  const hull = contour.convexHull();
  if (area < 0.75 * hull.area) return [];
  const quad = fourCornersOf(hull, 0.06);
  if (!quad) return [];
  const [a, b, c, d] = quad;
  const side = shortestSide(quad);
  const skew = distance(centroid([a, c]), centroid([b, d]));
  return side >= MIN_SIDE_PX - 1 && skew < 0.2 * side && signedArea(quad) > 0.75 * hull.area ? [quad] : [];
}

/** A grid's square has others of its size around it. */
function byCompany(quads: Quad[]): Quad[] {
  const shapes = quads.map((quad) => ({ quad, middle: centroid(quad), side: Math.sqrt(signedArea(quad)) }));
  const ranked = shapes.map(({ quad, middle: [x, y], side }) => {
    const alike = shapes.filter(
      (other) =>
        Math.abs(other.side - side) < 0.15 * side &&
        (other.middle[0] - x) ** 2 + (other.middle[1] - y) ** 2 < (3 * side) ** 2,
    );
    return { quad, rank: alike.length * Math.sqrt(side) };
  });
  return ranked.sort((a, b) => b.rank - a.rank).map(({ quad }) => quad);
}
