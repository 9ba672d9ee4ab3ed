import { distance, fitHomography, type Point, rectangle, rounded } from '../../../contracts/messages/geometry.ts';
import { median } from '../../../lib/geometry/statistics.ts';
import type { Box, Grid } from '../../../lib/imaging/grid/grid.ts';
import { cv } from '../../../lib/imaging/opencv.ts';
import { digitMarks } from '../rules/digits.ts';
import { boxRoundKey } from '../rules/signs.ts';
import { costOf } from './choices.ts';

/** In widths of the grid. A phone has its keys below the grid, and a tablet beside it. */
const regionsBy = (height: number): Box[] => [
  { left: -0.2, top: height + 0.02, right: 1.2, bottom: Math.max(height, 1) + 1.02 },
  { left: 1.02, top: -0.2, right: 1.9, bottom: height + 0.2 },
];
const GRID_PX = 400;
const SYMBOL_PX = { least: 6, most: 44 };
const MIN_CONTRAST = 45;
const MAX_COST = 2.5;
/** A keypad has fewer light marks than this, and a page of text has more. */
const MOST_MARKS = 80;
const MOST_LINES = 3;

/** Where each key of the app's keypad lies, in grid units; undefined unless all are in view. */
export function findKeys(grid: Grid, symbols = digitMarks(grid.width).slice(1)): Record<string, Point> | undefined {
  // The planner has only the corners to go by, so the keys are placed by those too.
  const toUnits = fitHomography(grid.corners, rectangle(grid.width, grid.height));
  for (const region of regionsBy(grid.height / grid.width)) {
    const marks = lightMarksIn(grid, region);
    if (marks.length < symbols.length || marks.length > MOST_MARKS) continue;
    const read = grid.textsIn(
      marks.map((ink) => ({ box: boxRoundKey(ink), allows: (text) => symbols.includes(text) })),
    );
    const places = symbols.flatMap((symbol) => {
      const [best] = read
        .filter((key) => costOf(key, symbol) < MAX_COST)
        .sort((a, b) => costOf(a, symbol) - costOf(b, symbol));
      return best ? [toUnits(grid.toPicture(best.place)).map((units) => rounded(units, 2)) as Point] : [];
    });
    if (places.length === symbols.length && areInOrder(places)) {
      return Object.fromEntries(symbols.map((symbol, at) => [symbol, places[at]!]));
    }
  }
  return undefined;
}

/** The boxes of light things on dark that have the size and shape of a character. */
function lightMarksIn(grid: Grid, { left, top, right, bottom }: Box): Box[] {
  const side = grid.width;
  const units = (px: number, origin: number) => (origin + px / GRID_PX) * side;
  const [widthPx, heightPx] = [right - left, bottom - top].map(
    (share) => 8 * Math.round((share * GRID_PX) / 8),
  ) as Point;
  const box = { left: left * side, top: top * side, right: units(widthPx, left), bottom: units(heightPx, top) };
  const grey = grid.view(box, widthPx, heightPx).cvtColor(cv.COLOR_RGB2GRAY);
  const strokes = grey.morphologyEx(cv.getStructuringElement(cv.MORPH_RECT, new cv.Size(11, 11)), cv.MORPH_TOPHAT);
  const { stats } = strokes.threshold(MIN_CONTRAST, 255, cv.THRESH_BINARY).connectedComponentsWithStats(8);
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
