import type { Point } from '../../../contracts/geometry.ts';
import { cv, type Mat } from '../opencv.ts';
import { probe } from '../stages/probe.ts';

/** A patch that lines enclose; it may be a cell. */
export interface Blob {
  centre: Point;
  area: number;
}

const MIN_AREA_PX = 50;
const LINE_REACH_PX = 9;
const SURROUNDINGS_PX = 21;

export type LineShade = 'dark' | 'light' | 'both';

function offDarkLines(smooth: Mat, depth: number): Mat {
  const square = cv.getStructuringElement(cv.MORPH_RECT, new cv.Size(LINE_REACH_PX, LINE_REACH_PX));
  // The first test keeps a faint line beside something dark; the second keeps the rim of a black cell.
  const offLines = smooth.morphologyEx(square, cv.MORPH_BLACKHAT).threshold(depth, 255, cv.THRESH_BINARY_INV);
  const offRims = smooth.adaptiveThreshold(255, cv.ADAPTIVE_THRESH_MEAN_C, cv.THRESH_BINARY, SURROUNDINGS_PX, depth);
  return offLines.bitwiseAnd(offRims);
}

/** The patches between lines that stand out by at least `depth` grey levels. */
export function findBlobs(grey: Mat, lines: LineShade, depth: number): Blob[] {
  const smooth = grey.gaussianBlur(new cv.Size(5, 5), 0.9);
  let mask = offDarkLines(lines === 'light' ? smooth.bitwiseNot() : smooth, depth);
  if (lines === 'both') {
    const square = cv.getStructuringElement(cv.MORPH_RECT, new cv.Size(5, 5));
    mask = mask.bitwiseAnd(smooth.morphologyEx(square, cv.MORPH_TOPHAT).threshold(depth, 255, cv.THRESH_BINARY_INV));
  }
  const { stats, centroids } = mask.connectedComponentsWithStats(4);
  const [boxes, centres] = [stats.getData(), centroids.getData()];

  const blobs: Blob[] = [];
  for (let label = 1; label < stats.rows; label++) {
    const stat = (column: number) => boxes.readInt32LE(4 * (label * stats.cols + column));
    const area = stat(cv.CC_STAT_AREA);
    if (area < MIN_AREA_PX) continue;
    const [width, height] = [stat(cv.CC_STAT_WIDTH), stat(cv.CC_STAT_HEIGHT)];
    if (area < 0.3 * width * height || Math.max(width / height, height / width) > 2.5) continue;
    blobs.push({ centre: [centres.readDoubleLE(16 * label) + 0.5, centres.readDoubleLE(16 * label + 8) + 0.5], area });
  }
  probe?.threshold(mask, blobs);
  return blobs;
}
