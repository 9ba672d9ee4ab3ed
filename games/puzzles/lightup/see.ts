import { EMPTY } from '../rules/grid.ts';
import { findInk } from '../see/digits/ink.ts';
import { numbersFrom } from '../see/digits/text.ts';
import { boxAround, type Colour, perGrid } from '../see/grid/cells.ts';
import { glowAt } from '../see/grid/theme.ts';
import { choice, costOf, firstOf } from '../see/parts/choice.ts';
import { disc, inCells } from '../see/parts/drawings.ts';
import { cellsNear, colourAt, cornersOf, darkShare, fillsOf } from '../see/parts/fills.ts';
import { isCovered } from '../see/parts/lines.ts';
import { readSpot, spotsIn, toNumber, toValue } from '../see/parts/numbers.ts';
import { readerOfParts } from '../see/reader-of-parts.ts';
import { BULB, DOT, parseId, printId, WALL } from './rules.ts';

const NUMBERS = numbersFrom(0, 4);

/** The evidence for a wall in each cell. At night walls are grey, and open cells black or yellow. */
const wallsOf = perGrid((cells) => {
  if (!cells.isNight) return fillsOf(cells).map(({ darkness }) => darkness);
  const grounds = cells.map((centre) => glowAt(cells, cornersOf(centre), 0.04));
  return grounds.map(([, green, blue], at) => {
    // Glare lifts the neighbours too.
    const aboveBlack = (reach: number) =>
      blue - Math.min(...cellsNear(cells, at, reach).map((other) => grounds[other]![2]));
    return Math.min(60 * Math.max(aboveBlack(1) - 0.14, aboveBlack(2) - 0.3), 30 * (blue / green - 0.65) || 0);
  });
});

const wallSpots = perGrid((cells) => {
  const inks = cells.map((centre, at) =>
    wallsOf(cells)[at]! > 0 ? findInk(cells, boxAround(centre, 0.39), { isLight: true }) : undefined,
  );
  return spotsIn(cells, inks);
});

const yellowness = ([red, green, blue]: Colour) => 1 - blue / Math.min(red, green);

export default readerOfParts({
  rank: 20,
  onBlack: 'night-in-blue',

  resembles: (cells) =>
    darkShare(cells) < 0.6 &&
    wallSpots(cells).some(({ ink, evidence }) => evidence > 0 && ink!.strength > 0.3) &&
    (cells.isNight || !isCovered(cells)),

  clues: (cells) =>
    wallSpots(cells).map((spot, at) => {
      const darkness = wallsOf(cells)[at]!;
      const walls = readSpot(cells, spot, NUMBERS, WALL).options.map(
        ({ value, cost }) => [value, cost + costOf(darkness)] as const,
      );
      return choice(spot.place, [...walls, [EMPTY, costOf(-darkness)]]);
    }),
  fits(values) {
    const walls = values.filter((value) => value !== EMPTY);
    return (
      walls.length >= 0.04 * values.length && walls.filter((value) => value !== WALL).length >= 0.12 * walls.length
    );
  },
  toId: (values, { width, height }) =>
    printId({ width, height, clues: values.map((value) => (value === WALL ? WALL : toNumber(value))) }),
  fromId: (id) => parseId(id).clues.map(toValue),

  marks: {
    on: 'free cells',
    // A bulb is white, or red if another shines on it, and its own cell is always yellow.
    read: (cells) =>
      cells.map((centre) => {
        const [middle, ground] = [colourAt(cells, [centre], 0.07), colourAt(cells, cornersOf(centre, 0.385), 0.03)];
        const redness = 1 - middle[1] / middle[0];
        const black = cells.isNight ? colourAt(cells, cornersOf(centre, 0.25))[0] : 1;
        if (black < 0.3) return firstOf(centre, [[DOT, 50 * (middle[0] - black - 0.14)]]);
        // A dot is small enough to be missed where the grid is a little out.
        const darkest = Math.min(middle[0], ...cornersOf(centre, 0.09).map((spot) => colourAt(cells, [spot])[0]));
        return firstOf(centre, [
          [DOT, 25 * (0.6 - darkest / ground[0])],
          [BULB, 35 * Math.max(yellowness(ground) - yellowness(middle) - 0.27, redness - 0.35)],
        ]);
      }),
  },
  drawAnswers: (solution) => inCells(solution, () => disc()),
});
