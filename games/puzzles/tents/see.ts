import type { Point } from '../../../contracts/messages/geometry.ts';
import { mean, range } from '../../../lib/geometry/statistics.ts';
import { EMPTY } from '../rules/grid.ts';
import { findInk } from '../see/digits/ink.ts';
import { numbersFrom } from '../see/digits/text.ts';
import { boxAround, type Cells, type Colour, perGrid } from '../see/grid/cells.ts';
import { choice, firstOf } from '../see/parts/choice.ts';
import { inCells, shape } from '../see/parts/drawings.ts';
import { colourAt, cornersOf } from '../see/parts/fills.ts';
import { readSpot, spotsOf } from '../see/parts/numbers.ts';
import { readerOfParts } from '../see/reader-of-parts.ts';
import { GRASS, parseId, printId, TENT } from './rules.ts';

const TREE = 'T';

const grassIn = ([red, green, blue]: Colour) => 40 * Math.min(0.8 - blue / green, 0.95 - red / green);

/** The evidence for what stands in each cell. Trees are green and tents orange, but either is red when at fault. */
const plotsOf = perGrid((cells) =>
  cells.map((centre) => {
    const [x, y] = centre;
    const [middle, ground] = [colourAt(cells, [[x, y - 0.06]], 0.07), colourAt(cells, cornersOf(centre, 0.38), 0.035)];
    const green = (dy: number) => mean([-0.19, 0.19].map((dx) => colourAt(cells, [[x + dx, y + dy]])[1]));
    const isRed = middle[1] < 0.55 * middle[0];
    const topHeavy = 25 * ((green(0.24) - green(-0.14)) / ground[1]);
    // The hue of the night's black is noise.
    if (cells.isNight && ground[1] < 0.38) return { centre, tree: -30, tent: -30, grass: -30, bareGrass: -30 };
    const grass = grassIn(ground);
    return {
      centre,
      tree: isRed ? topHeavy : Math.min(40 * (0.7 - middle[0] / ground[0]), 40 * (0.75 - middle[0] / middle[1])),
      tent: isRed
        ? -topHeavy
        : Math.min(50 * (middle[0] / middle[1] - ground[0] / ground[1] - 0.16), 30 * (0.7 - middle[2] / middle[1])),
      grass,
      // At night the neighbours' green spills into a black cell's corners.
      bareGrass: cells.isNight ? Math.min(grass, grassIn(middle)) : grass,
    };
  }),
);

/** Below each column, and then right of each row. */
function countsOf(cells: Cells) {
  const { width, height } = cells;
  const places = [
    ...range(width).map((x): Point => [x + 0.5, height + 0.6]),
    ...range(height).map((y): Point => [width + 0.7, y + 0.5]),
  ];
  const inks = places.map((place, at) =>
    findInk(cells, boxAround(place, at < width ? 0.48 : 0.6, at < width ? 0.52 : 0.48), { reach: 0.38 }),
  );
  const numbers = numbersFrom(0, Math.ceil(Math.max(width, height) / 2));
  return spotsOf(places, inks).map((spot) => {
    const counts = readSpot(cells, spot, numbers).options.filter(({ value }) => value !== EMPTY);
    // A count cannot be missing, so a blank is unreadable.
    return choice(spot.place, [...counts.map(({ value, cost }) => [value, cost] as const), [EMPTY, 12]]);
  });
}

export default readerOfParts({
  rank: 10,
  onBlack: 'night',

  resembles(cells) {
    const isGreen = cells.map((centre) => {
      const [red, green, blue] = colourAt(cells, [centre]);
      return green > 1.15 * Math.max(red, blue);
    });
    if (isGreen.filter(Boolean).length < 0.06 * cells.count) return false;
    const trees = plotsOf(cells).filter(({ tree, grass }) => tree > 0 && grass > 0).length;
    return trees > 0.08 * cells.count && trees < 0.35 * cells.count;
  },

  clues: (cells) => [...plotsOf(cells).map(({ centre, tree }) => firstOf(centre, [[TREE, tree]])), ...countsOf(cells)],
  toId(values, { width, height }) {
    const counts = values.slice(width * height).map(Number);
    const trees = values.slice(0, width * height).map((value) => value === TREE);
    if (counts.some(Number.isNaN)) return undefined;
    return printId({ width, height, trees, columnCounts: counts.slice(0, width), rowCounts: counts.slice(width) });
  },
  fromId(id) {
    const { trees, columnCounts, rowCounts } = parseId(id);
    return [...trees.map((isTree) => (isTree ? TREE : EMPTY)), ...[...columnCounts, ...rowCounts].map(String)];
  },

  marks: {
    on: 'free cells',
    read: (cells) =>
      plotsOf(cells).map(({ centre, tent, bareGrass }) =>
        firstOf(centre, [
          [TENT, tent],
          [GRASS, bareGrass],
        ]),
      ),
  },
  drawAnswers: (solution) => inCells(solution, () => shape('M0 -0.34l0.34 0.68h-0.68z')),
});
