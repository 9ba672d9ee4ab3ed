// An app writes all clues in one ink and all entries in another. The network sees too few cells at once to be sure of that.
import { median, range } from '../../../../lib/geometry/statistics.ts';
import type { Choice } from '../../../../lib/imaging/grid/choice.ts';
import type { Box, Grid } from '../../../../lib/imaging/grid/grid.ts';
import { takeData } from '../../../../lib/imaging/opencv.ts';
import { boxAt, centred, CLUE, ENTRY } from '../../rules/signs.ts';
import { oddsOf, weighed } from '../choices.ts';

const SIDE_PX = 16;
const LEAST_OF_EACH = 4;
/** Between hues, which are unit vectors: the least that tells two inks apart, and the share of that within which one is met. */
const APART = { least: 0.25, same: 0.3 };
const ODDS_FOR_SAME_INK = 1000;

const gap = (one: number[], other: number[]) => Math.hypot(...one.map((level, at) => level - other[at]!));

/** The classes again, each written place leaning to the clues or the entries, whichever has its ink. */
export function byTheirInks(grid: Grid, classes: Choice[], box = centred(0.7)): Choice[] {
  const groups = [CLUE, ENTRY].map((value) => classes.filter((one) => oddsOf(one, value) > 0.5));
  if (groups.some(({ length }) => length < LEAST_OF_EACH)) return classes;
  const hues = new Map(groups.flat().map((one) => [one, hueAt(grid, boxAt(one.place, box))]));
  const inks = groups.map((group) => range(3).map((channel) => median(group.map((one) => hues.get(one)![channel]!))));
  const apart = gap(inks[0]!, inks[1]!);
  if (apart < APART.least) return classes;

  return classes.map((one) => {
    const hue = hues.get(one);
    const met = hue && [CLUE, ENTRY].find((_, at) => gap(hue, inks[at]!) < APART.same * apart);
    if (!met) return one;
    const weightOf = (value: string) => oddsOf(one, value) * (value === met ? ODDS_FOR_SAME_INK : 1);
    const scale = (oddsOf(one, CLUE) + oddsOf(one, ENTRY)) / (weightOf(CLUE) + weightOf(ENTRY));
    return weighed(
      one.place,
      one.options.map(({ value }) => [value, weightOf(value) * (value === CLUE || value === ENTRY ? scale : 1)]),
    );
  });
}

/** The way that the strokes differ from the paper, which blur does not change. */
function hueAt(grid: Grid, box: Box): number[] {
  const rgb = takeData(grid.view(box, SIDE_PX, SIDE_PX));
  const sums = range(3).map((channel) => {
    const levels = range(SIDE_PX ** 2).map((at) => rgb[3 * at + channel]!);
    const paper = median(levels);
    return levels.reduce((sum, level) => sum + level - paper, 0);
  });
  return sums.map((sum) => sum / (Math.hypot(...sums) || 1));
}
