import { clamp, distance, type Point } from '../../../contracts/messages/geometry.ts';
import { mean, quantile } from '../../../lib/geometry/statistics.ts';
import { innerEdgesOf, LINE, NO_LINE } from '../rules/edges.ts';
import { centreOf, DIRECTIONS, EMPTY } from '../rules/grid.ts';
import { boxAround, type Cells, perGrid } from '../see/grid/cells.ts';
import { glowAt } from '../see/grid/theme.ts';
import { firstOf, likeliest, marginOf } from '../see/parts/choice.ts';
import { whiteDiscAt } from '../see/parts/discs.ts';
import { onEdges } from '../see/parts/drawings.ts';
import { cornersOf, darkShare, fillsOf, hasBlankCorners, lightness } from '../see/parts/fills.ts';
import { borderOf, linesOf, weightOf } from '../see/parts/lines.ts';
import { toValue } from '../see/parts/numbers.ts';
import { readerOfParts } from '../see/reader-of-parts.ts';
import { BLACK, parseId, printId, WHITE } from './rules.ts';

const shifted = ([x, y]: Point, [dx, dy]: Point, by: number): Point => [x + by * dx, y + by * dy];

/** At night, what is black by day is a grey of this brightness. */
const NIGHT_INK = 0.4;

/** For each cell, how bright the nearest stretches of the border are at night: a screen is dimmer from aside. */
const dimnessOf = perGrid((cells) => {
  const border = borderOf(cells);
  return cells.map((centre) => {
    const nearest = border.toSorted((a, b) => distance(a.middle, centre) - distance(b.middle, centre)).slice(0, 5);
    return clamp(weightOf(nearest) / weightOf(border, 0.8), 0.4, 1);
  });
});

/** From 1 for blank paper in a cell to 0 for black. The app's red lines count as black. */
function toneAt(cells: Cells, cell: number, place: Point, halfWidth: number): number {
  if (!cells.isNight) return lightness(cells, place, halfWidth) / fillsOf(cells)[cell]!.paper;
  const ground = glowAt(cells, cornersOf(centreOf(cells, cell)), 0.03)[0];
  return 1 - (glowAt(cells, [place], halfWidth)[0] - ground) / (NIGHT_INK * dimnessOf(cells)[cell]!);
}

const pearlsOf = perGrid((cells) =>
  cells.map((centre, at) => {
    // A player's line darkens the middle too, but not on every side.
    const lightest = Math.max(
      ...DIRECTIONS.map((way) => toneAt(cells, at, shifted(centre, way, cells.isNight ? 0.2 : 0.17), 0.02)),
    );
    const middle = toneAt(cells, at, centre, 0.08);
    const white = cells.isNight
      ? 30 * (glowAt(cells, [centre], 0.08)[2] / dimnessOf(cells)[at]! - 0.65)
      : Math.min(whiteDiscAt(cells, centre), 60 * (middle - 0.8));
    return firstOf(centre, [
      [WHITE, white],
      [BLACK, 45 * (0.6 - Math.max(lightest, middle))],
    ]);
  }),
);

export default readerOfParts({
  rank: 90,
  // The loop cuts its cells up, so its border is the surer sign.
  grid: { first: 'outline' },

  resembles(cells, isNamed) {
    const share = (colour: string) =>
      pearlsOf(cells).filter((pearl) => likeliest(pearl) === colour).length / cells.count;
    // A player's loop hides the middles of up to half the lines.
    const isRuled = weightOf(linesOf(cells), 0.75) < 3 * weightOf(linesOf(cells), 0.55);
    return (
      darkShare(cells) < 0.02 &&
      isRuled &&
      share(WHITE) > 0 &&
      // A bold digit can pass for a black pearl, but only just.
      pearlsOf(cells).some((pearl) => likeliest(pearl) === BLACK && (isNamed || marginOf(pearl) > 2.5)) &&
      share(EMPTY) < 0.92 &&
      hasBlankCorners(cells)
    );
  },

  clues: pearlsOf,
  toId: (values, { width, height }) =>
    printId({ width, height, clues: values.map((value) => (value === BLACK || value === WHITE ? value : null)) }),
  fromId: (id) => parseId(id).clues.map(toValue),

  marks: {
    on: 'edges',
    read(cells) {
      const edges = innerEdgesOf(cells).map(({ middle, cells: beside }) => {
        const [across, along] = (Number.isInteger(middle[0]) ? DIRECTIONS : DIRECTIONS.slice(1)) as [Point, Point];
        const link = Math.max(
          ...[-0.11, 0.11].map((by, side) => toneAt(cells, beside[side]!, shifted(middle, across, by), 0.04)),
        );
        const grey = (by: number) => mean(cells.brightness(boxAround(shifted(middle, along, by), 0.1)));
        const [here, ...ends] = [grey(0), grey(-0.26), grey(0.26)];
        return { middle, link, dip: 1 - here / Math.min(...ends), rise: here / Math.max(...ends) - 1 };
      });
      // No mark makes an edge's middle lighter. Moire does, and makes others as much darker.
      const ripple = quantile(
        edges.map(({ rise }) => rise),
        0.95,
      );
      const crossDip = Math.max(cells.isNight ? 0.04 : 0.09, 1.4 * ripple);
      return edges.map(({ middle, link, dip }) =>
        firstOf(middle, [
          [LINE, 40 * (0.58 - link)],
          [NO_LINE, 120 * (dip - crossDip)],
        ]),
      );
    },
  },
  drawAnswers: (solution) => onEdges(solution, 'across'),
});
