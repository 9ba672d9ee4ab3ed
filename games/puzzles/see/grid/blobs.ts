import type { Point } from '../../../../contracts/messages/geometry.ts';
import { cv, type Mat } from '../../../../lib/imaging/opencv.ts';
import { probe } from '../../../../lib/imaging/stages/probe.ts';
import { patchesIn } from './patches.ts';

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
  const blobs = patchesIn(mask.getData(), mask.cols, MIN_AREA_PX)
    .filter(({ area, left, top, right, bottom }) => {
      const [width, height] = [right - left, bottom - top];
      return area >= 0.3 * width * height && Math.max(width / height, height / width) <= 2.5;
    })
    .map(({ area, sumX, sumY }): Blob => ({ centre: [sumX / area, sumY / area], area }));
  probe?.threshold(mask, blobs);
  return blobs;
}
