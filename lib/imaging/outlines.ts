import type { Contour } from '@u4/opencv4nodejs';
import {
  distance,
  type Point,
  type Quad,
  shortestSide,
  sidesOf,
  signedArea,
} from '../../contracts/messages/geometry.ts';
import { cv, type Mat } from './opencv.ts';
import { probe } from './stages/probe.ts';

const MIN_SIDE_PX = 40;

/** Four-sided shapes that might be a grid's border, largest first. */
export function findOutlines(grey: Mat): Quad[] {
  const masks = masksOfDarkShapes(grey.gaussianBlur(new cv.Size(3, 3), 0));
  const quads = masks
    .flatMap((mask) => mask.findContours(cv.RETR_LIST, cv.CHAIN_APPROX_SIMPLE))
    .filter((contour) => contour.numPoints >= 4 && contour.arcLength(true) > 4 * MIN_SIDE_PX)
    .map(asQuad)
    .filter((quad) => quad !== undefined)
    .sort((a, b) => signedArea(b) - signedArea(a));
  const distinct = withoutTwins(quads, 3);
  probe?.threshold(masks[0]!, distinct);
  return distinct;
}

/** No one threshold survives every shadow and glare, but it is enough that one mask holds the border whole. */
function masksOfDarkShapes(grey: Mat): Mat[] {
  const odd = (share: number) => 2 * Math.ceil((Math.max(grey.cols, grey.rows) * share) / 2) + 1;
  const square = (side: number) => cv.getStructuringElement(cv.MORPH_RECT, new cv.Size(side, side));
  const darkerThanAround = (share: number) =>
    grey.adaptiveThreshold(255, cv.ADAPTIVE_THRESH_MEAN_C, cv.THRESH_BINARY_INV, odd(share), 8);
  // Closing erases what is dark and narrow but keeps a shadow's edge, so the comparison leaves lines alone.
  const darkLines = (share: number, ...levels: number[]) => {
    const ground = grey.morphologyEx(square(odd(share)), cv.MORPH_CLOSE);
    return levels.map((level) => ground.addWeighted(level, grey, -1, 0).threshold(1, 255, cv.THRESH_BINARY));
  };
  return [
    darkerThanAround(0.012),
    darkerThanAround(0.04),
    ...darkLines(0.008, 0.78, 0.87),
    ...darkLines(0.03, 0.78),
    grey.canny(60, 150),
    grey.threshold(0, 255, cv.THRESH_BINARY_INV | cv.THRESH_OTSU),
  ];
}

function asQuad(contour: Contour): Quad | undefined {
  const hull = contour.convexHull();
  if (hull.area < MIN_SIDE_PX ** 2) return undefined;
  const corners = fourCornersOf(hull, 0.02);
  if (!corners) return undefined;
  const quad = upright(corners);
  return shortestSide(quad) >= MIN_SIDE_PX && signedArea(quad) > 0.85 * hull.area ? quad : undefined;
}

/** Clockwise. `slack` is how far the hull may stray from the sides, as a share of its length. */
export function fourCornersOf(hull: Contour, slack: number): Quad | undefined {
  const corners = hull.approxPolyDP(slack * hull.arcLength(true), true).map(({ x, y }): Point => [x + 0.5, y + 0.5]);
  return corners.length === 4 ? clockwise(corners as Quad) : undefined;
}

const clockwise = (corners: Quad) => (signedArea(corners) > 0 ? corners : (corners.toReversed() as Quad));

/** Clockwise, starting with the side that runs most nearly left to right. */
export function upright(corners: Quad): Quad {
  const quad = clockwise(corners);
  const rightwards = sidesOf(quad).map(([a, b]) => (b[0] - a[0]) / distance(a, b));
  const evenness = rightwards.map((top, side) => top - rightwards[(side + 2) % 4]!);
  const first = evenness.indexOf(Math.max(...evenness));
  return [...quad.slice(first), ...quad.slice(0, first)] as Quad;
}

/** Less each quad whose corners all lie that near to an earlier one's. */
export function withoutTwins(quads: Quad[], nearPx: number): Quad[] {
  const areTwins = (a: Quad, b: Quad) => a.every((corner, index) => distance(corner, b[index]!) < nearPx);
  const distinct: Quad[] = [];
  for (const quad of quads) if (!distinct.some((other) => areTwins(quad, other))) distinct.push(quad);
  return distinct;
}
