import {
  distance,
  fitHomography,
  mapQuad,
  type Point,
  rectangle,
  rounded,
} from '../../../../contracts/messages/geometry.ts';
import { median } from '../../../../lib/geometry/statistics.ts';
import { cv } from '../../../../lib/imaging/opencv.ts';
import { rectify } from '../../../../lib/imaging/rectify.ts';
import { digitMarks } from '../../rules/digits.ts';
import { readText, wordsOf } from '../digits/text.ts';
import { type Box, Cells } from '../grid/cells.ts';

/** In widths of the grid. A phone has its keys below the grid, and a tablet beside it. */
const REGIONS: Box[] = [
  { left: -0.2, top: 1.02, right: 1.2, bottom: 2 },
  { left: 1.02, top: -0.2, right: 1.9, bottom: 1.2 },
];
const GRID_PX = 400;
const SYMBOL_PX = { least: 6, most: 44 };
const MIN_CONTRAST = 45;
const MAX_COST = 2.5;
const MOST_LINES = 3;

/** Where each key of the app's keypad lies, in grid units; undefined unless all are in view. */
export function findKeys(grid: Cells): Record<string, Point> | undefined {
  const symbols = digitMarks(grid.width).slice(1);
  // The planner has only the corners to go by, so the keys are placed by those too.
  const cells = new Cells(grid.photo, grid, fitHomography(rectangle(grid.width, grid.height), grid.corners));
  for (const region of REGIONS) {
    const read = lightMarksIn(cells, region).map((box) => ({
      place: [(box.left + box.right) / 2, (box.top + box.bottom) / 2].map((at) => rounded(at, 2)) as Point,
      costs: readText(cells, { box, strength: 1, isLight: true }, wordsOf(symbols)),
    }));
    const places = symbols.flatMap((symbol) => {
      const costOf = ({ costs }: (typeof read)[number]) => costs.get(symbol) ?? Infinity;
      const best = read.filter((mark) => costOf(mark) < MAX_COST).sort((a, b) => costOf(a) - costOf(b))[0];
      return best ? [best.place] : [];
    });
    if (places.length === symbols.length && areInOrder(places)) {
      return Object.fromEntries(symbols.map((symbol, at) => [symbol, places[at]!]));
    }
  }
  return undefined;
}

/** The boxes of light things on dark that have the size and shape of a character. */
function lightMarksIn(cells: Cells, { left, top, right, bottom }: Box): Box[] {
  const side = cells.width;
  const [width, height] = [Math.round((right - left) * GRID_PX), Math.round((bottom - top) * GRID_PX)];
  const quad = mapQuad(rectangle(right - left, bottom - top, left, top), ([x, y]) =>
    cells.toPicture([x * side, y * side]),
  );
  const grey = new cv.Mat(rectify(cells.photo.mat('grey'), quad, width, height, 0), height, width, cv.CV_8UC1);
  const strokes = grey.morphologyEx(cv.getStructuringElement(cv.MORPH_RECT, new cv.Size(11, 11)), cv.MORPH_TOPHAT);
  const { stats } = strokes.threshold(MIN_CONTRAST, 255, cv.THRESH_BINARY).connectedComponentsWithStats(8);
  const units = (px: number, origin: number) => (origin + px / GRID_PX) * side;
  return (stats.getDataAsArray() as [number, number, number, number][])
    .filter(([, , across, down]) => down >= SYMBOL_PX.least && down <= SYMBOL_PX.most && across < 1.25 * down)
    .map(([x, y, across, down]) => ({
      left: units(x, left),
      top: units(y, top),
      right: units(x + across, left),
      bottom: units(y + down, top),
    }));
}

/** Keys follow each other at even steps; a longer step starts the next row or column, one step aside. */
function areInOrder(places: Point[]): boolean {
  const steps = places.slice(1).map(([x, y], at): Point => [x - places[at]![0], y - places[at]![1]]);
  const usual: Point = [median(steps.map(([x]) => x)), median(steps.map(([, y]) => y))];
  const length = Math.hypot(...usual);
  const breaks = steps.filter((step) => distance(step, usual) > 0.3 * length);
  const goesBack = ([x, y]: Point) =>
    x * usual[0] + y * usual[1] < 0 && Math.abs(x * usual[1] - y * usual[0]) < 2 * length ** 2;
  return breaks.length < MOST_LINES && breaks.every(goesBack);
}
