// Finds Untangle's blue points in a picture, and the square of paper that they lie on.
import { fitHomography, isInside, rectangle, signedArea } from '../../../contracts/messages/geometry.ts';
import type { Mapping, Quad } from '../../../contracts/messages/geometry.ts';
import { median } from '../../../lib/geometry/statistics.ts';
import type { Sheet } from '../../../lib/imaging/figures/sheet.ts';
import { cv } from '../../../lib/imaging/opencv.ts';
import { contrast, medianColour } from '../../../lib/imaging/pixels.ts';
import { distance, type Point, range } from '../kit/index.ts';
import { FEWEST_POINTS, MOST_POINTS } from './rules.ts';

export interface Drawing {
  dots: Point[];
  radiusPx: number;
  /** Clockwise, from any corner. */
  paper: Quad;
}

/** In levels: by how much a point's blue exceeds its other colours. */
const LEAST_BLUE = 40;
/** In the middle of a point, however small and blurred. */
const LEAST_BLUENESS = 0.25;
/** Of the picture's longer side. */
const MOST_RADIUS = 0.03;
/** The step in brightness at which the paper ends, as a share and in levels more. */
const PAPER_STEP = { share: 0.05, more: 5 };
/** Of the paper: how much may be missing from its rectangle, and how much may have another colour, as its lines do. */
const [MOST_RAGGED, MOST_ODD] = [0.04, 0.2];

export function drawingOn(sheet: Sheet): Drawing | undefined {
  const all = dotsOn(sheet).filter(({ centre }) => sheet.bluenessAt(centre) > LEAST_BLUENESS);
  if (all.length < FEWEST_POINTS || all.length > 2 * MOST_POINTS) return undefined;
  const radiusPx = median(all.map(({ radius }) => radius));
  const alike = all.filter(({ radius }) => Math.abs(Math.log(radius / radiusPx)) < 0.4).map(({ centre }) => centre);
  const paper = paperUnder(sheet, alike, radiusPx);
  const dots = alike.filter((dot) => paper && isInside(dot, paper));
  return paper && dots.length >= FEWEST_POINTS && dots.length <= MOST_POINTS ? { dots, radiusPx, paper } : undefined;
}

function dotsOn({ photo: { picture } }: Sheet): { centre: Point; radius: number }[] {
  const { rgb, width, height } = picture;
  const blue = Buffer.alloc(width * height);
  for (let at = 0; at < blue.length; at++) {
    const excess = rgb[3 * at + 2]! - Math.max(rgb[3 * at]!, rgb[3 * at + 1]!);
    if (excess > LEAST_BLUE) blue[at] = excess - LEAST_BLUE;
  }
  const contours = new cv.Mat(blue, height, width, cv.CV_8UC1).findContours(cv.RETR_EXTERNAL, cv.CHAIN_APPROX_SIMPLE);
  return contours.flatMap((contour) => {
    const box = contour.boundingRect();
    const [short, long] = [Math.min(box.width, box.height), Math.max(box.width, box.height)];
    if (short < 3 || long > 1.5 * short + 1 || long > 2 * MOST_RADIUS * Math.max(width, height)) return [];
    let [x, y, total, most] = [0, 0, 0, 0];
    for (const row of range(box.height, box.y)) {
      for (const column of range(box.width, box.x)) {
        const weight = blue[row * width + column]!;
        [x, y, total, most] = [
          x + weight * (column + 0.5),
          y + weight * (row + 0.5),
          total + weight,
          Math.max(most, weight),
        ];
      }
    }
    return most > LEAST_BLUE / 2 ? [{ centre: [x / total, y / total] as Point, radius: (short + long) / 4 }] : [];
  });
}

/** The even patch that holds most of the dots, once the lines are wiped away. A phone's frame is not much wider than a dot. */
function paperUnder(sheet: Sheet, dots: Point[], radiusPx: number): Quad | undefined {
  const { picture } = sheet.photo;
  const square = (side: number) => cv.getStructuringElement(cv.MORPH_RECT, new cv.Size(side, side));
  const green = new cv.Mat(picture.rgb, picture.height, picture.width, cv.CV_8UC3).splitChannels()[1]!;
  const wiping = square(Math.max(5, radiusPx) | 1);
  const smooth = green.gaussianBlur(new cv.Size(3, 3), 0);
  const wiped = (sheet.isDark ? smooth.morphologyEx(wiping, cv.MORPH_OPEN) : smooth).morphologyEx(
    wiping,
    cv.MORPH_CLOSE,
  );
  const steps = wiped.morphologyEx(square(3), cv.MORPH_GRADIENT);
  const even = wiped.convertTo(cv.CV_8UC1, PAPER_STEP.share, PAPER_STEP.more).sub(steps);
  const [patch] = even
    .findContours(cv.RETR_LIST, cv.CHAIN_APPROX_SIMPLE)
    .filter((contour) => contour.area > (10 * radiusPx) ** 2)
    .map((contour) => ({
      contour,
      held: dots.filter(([x, y]) => contour.pointPolygonTest(new cv.Point2(x, y)) > 0).length,
    }))
    .sort((a, b) => b.held - a.held || a.contour.area - b.contour.area);
  const hull = patch?.contour.convexHull();
  const corners = hull?.approxPolyDP(0.02 * hull.arcLength(true), true).map(({ x, y }): Point => [x + 0.5, y + 0.5]);
  if (corners?.length !== 4) return undefined;
  const paper = (signedArea(corners as Quad) > 0 ? corners : corners.toReversed()) as Quad;
  return isPlain(sheet, paper) && Math.abs(signedArea(paper) / patch!.contour.area - 1) < MOST_RAGGED
    ? paper
    : undefined;
}

/** A patch that has run out over the table is not. */
function isPlain(sheet: Sheet, paper: Quad): boolean {
  const toPicture = fitHomography(rectangle(12, 12), paper);
  const colours = range(144).map((at) => sheet.colourAt(toPicture([(at % 12) + 0.5, Math.floor(at / 12) + 0.5])));
  const usual = medianColour(colours);
  const odd = colours
    .map((colour) => contrast(colour, usual))
    .filter(({ brightness, tint }) => brightness > 1 || tint > 0.25);
  return odd.length < MOST_ODD * colours.length;
}

/** The app plays on the largest square in the middle of its paper. One mapping for each side that may be on top. */
export function squaresOn(paper: Quad, side: number): [toPicture: Mapping, fromPicture: Mapping][] {
  return range(4).map((turn) => {
    const [a, b, c, d] = range(4, turn).map((corner) => paper[corner % 4]!) as Quad;
    const aspect = (distance(a, b) + distance(c, d)) / (distance(b, c) + distance(d, a));
    const [width, height] = [side * Math.max(1, aspect), side * Math.max(1, 1 / aspect)];
    const whole = rectangle(width, height, (side - width) / 2, (side - height) / 2);
    return [fitHomography(whole, [a, b, c, d]), fitHomography([a, b, c, d], whole)];
  });
}
