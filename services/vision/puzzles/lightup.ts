import { EMPTY } from '../../../contracts/puzzles/grid.ts';
import { BULB, DOT, parseId, printId, WALL } from '../../../contracts/puzzles/lightup.ts';
import { findInk } from '../digits/ink.ts';
import { numbersFrom } from '../digits/text.ts';
import { boxAround, type Colour, perGrid } from '../grid/cells.ts';
import { choice, costOf, firstOf } from './parts/choice.ts';
import { disc, inCells } from './parts/drawings.ts';
import { colourAt, cornersOf, darkShare, fillsOf } from './parts/fills.ts';
import { isCovered } from './parts/lines.ts';
import { readSpot, spotsOf, toNumber, toValue } from './parts/numbers.ts';
import { readerOfParts } from './reader-of-parts.ts';

const NUMBERS = numbersFrom(0, 4);

const wallSpots = perGrid((cells) => {
  const fills = fillsOf(cells);
  const inks = cells.map((centre, at) =>
    fills[at]!.darkness > 0 ? findInk(cells, boxAround(centre, 0.39), { isLight: !cells.isNight }) : undefined,
  );
  return spotsOf(
    cells.map((centre) => centre),
    inks,
  );
});

const yellowness = ([red, green, blue]: Colour) => 1 - blue / Math.min(red, green);

export const lightUpReader = readerOfParts({
  game: 'lightup',

  resembles: (cells) =>
    darkShare(cells) < 0.6 &&
    wallSpots(cells).some(({ ink, evidence }) => evidence > 0 && ink!.strength > 0.3) &&
    !isCovered(cells),

  clues: (cells) =>
    wallSpots(cells).map((spot, at) => {
      const { darkness } = fillsOf(cells)[at]!;
      const walls = readSpot(cells, spot, NUMBERS, WALL).options.map(
        ({ value, cost }) => [value, cost + costOf(darkness)] as const,
      );
      return choice(spot.place, [...walls, [EMPTY, costOf(-darkness)]]);
    }),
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
        return firstOf(centre, [
          [DOT, 25 * (0.6 - middle[0] / ground[0])],
          [BULB, 35 * Math.max(yellowness(ground) - yellowness(middle) - 0.27, redness - 0.35)],
        ]);
      }),
  },
  drawAnswers: (solution) => inCells(solution, () => disc()),
});
