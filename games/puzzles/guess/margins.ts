// The palette and the hints. The network sees little of them, so the colour at each one's middle is a second opinion.
import { median } from '../../../lib/geometry/statistics.ts';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { takeData } from '../../../lib/imaging/opencv.ts';
import { boxAt, centred, EMPTY, mean, type Point, range } from '../kit/index.ts';
import { type Choice, likeliest, oddsOf, renamed, type Sight, weighed } from '../kit/see.ts';
import { BLACK, COLOURS, LIT, PALETTE_X, paletteY, printId, WHITE } from './rules.ts';
import signs from './signs.ts';

/** In grid units: from a row's top right corner to the middle of its first hint, and from one hint to the next. */
const [FIRST, PITCH] = [0.28, 0.405];
/** Of an empty hint's green. */
const [DARKER, BRIGHTER] = [0.6, 1.25];
const ODDS_FOR_BRIGHTNESS = 50;
/** In levels of red over green: so many make a palette e times as likely, and so few mean that none is in view. */
const REDNESS = { step: 4, least: 40 };
/** The network errs by half a cell at all places together, so each of them counts for little. */
const LEAST_ODDS = 0.7;

function colourAt({ grid }: Sight, place: Point, side: number): { red: number; green: number } {
  const rgb = takeData(grid.view(boxAt(place, centred(side)), 8, 8));
  const [red, green] = [0, 1].map((channel) => mean(range(64).map((at) => rgb[3 * at + channel]!)));
  return { red: red!, green: green! };
}

/** The number of colours. It fixes which of them lies where, and the first is red. */
export function readPalette(sight: Sight): Choice {
  const [places, { width, height }] = [sight.classes('palette'), sight];
  const games = range(Math.min(COLOURS.length, height + 1) - 1, 2).map((colours) => ({
    width,
    height,
    colours,
    options: '',
  }));
  const redness = games
    .map((game) => colourAt(sight, [PALETTE_X, paletteY(game, 0)], 0.6))
    .map(({ red, green }) => red - green);
  const odds = games.map((game, at) => {
    const { palette } = signs.shown(printId(game));
    const byColour = Math.exp((redness[at]! - REDNESS.least) / REDNESS.step);
    const fits = places.map((place, y) => Math.max(LEAST_ODDS, oddsOf(place, String(palette[y]))));
    return [String(game.colours), fits.reduce((all, fit) => all * fit, byColour)] as const;
  });
  return weighed([-1, (height + 1) / 2], [...odds, [SOMETHING_ELSE, 1]]);
}

/** The upper hints of every row, and then the lower. Those that are lit count as white: their row tells them apart. */
export function readHints(sight: Sight): Choice[] {
  const hints = ['upper', 'lower'].flatMap((layer, line) =>
    sight.classes(layer).map((hint) => {
      const [x, y] = hint.place;
      const place: Point = [sight.width + FIRST + 2 * (x - sight.width) * PITCH, Math.floor(y) + FIRST + line * PITCH];
      return { ...renamed(hint, (value) => (value === LIT ? WHITE : value)), place, ...colourAt(sight, place, 0.12) };
    }),
  );
  const empty = median(hints.filter((hint) => likeliest(hint) === EMPTY).map(({ green }) => green));
  return hints.map(({ place, options, green }) => {
    const likely = green < DARKER * empty ? BLACK : green > BRIGHTER * empty ? WHITE : EMPTY;
    return weighed(
      place,
      options.map(({ value, cost }) => [value, Math.exp(-cost) * (value === likely ? ODDS_FOR_BRIGHTNESS : 1)]),
    );
  });
}
