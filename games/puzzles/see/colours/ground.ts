// Some marks only make a cell's ground lighter or darker. The network sees too few cells at once to be sure of that.
import { distance } from '../../../../contracts/messages/geometry.ts';
import { median } from '../../../../lib/geometry/statistics.ts';
import { type Choice, confidenceOf } from '../../../../lib/imaging/grid/choice.ts';
import type { Grid } from '../../../../lib/imaging/grid/grid.ts';
import { takeData } from '../../../../lib/imaging/opencv.ts';
import { EMPTY } from '../../rules/grid.ts';
import { boxAt, centred } from '../../rules/signs.ts';
import { oddsOf, weighed } from '../choices.ts';

const SURE = 0.9;
/** The network has been wrong at 0.94, beside a count on a bright ground. */
const BEYOND_DOUBT = 0.99;
const NEAREST = 7;
const SIDE_PX = 24;
/** In levels of green, from the plain cells nearby: the most that is still plain, and the least that is marked. */
const GAP = { plain: 8, marked: 20 };
const ODDS_FOR_GROUND = 500;

/** The middle of the narrowest range that holds a quarter of the levels. Digits and wires would shift a median. */
function commonest(levels: Iterable<number>): number {
  const sorted = [...levels].sort((a, b) => a - b);
  const count = sorted.length >> 2;
  const spans = sorted.slice(count).map((level, at) => level - sorted[at]!);
  return sorted[spans.indexOf(Math.min(...spans)) + (count >> 1)]!;
}

/** The classes again, each doubtful one leaning to `mark` or to nothing. `side` is that of the ground, in cells. */
export function byTheirGround(grid: Grid, classes: Choice[], mark: string, side: number): Choice[] {
  const plain = classes.filter((one) => oddsOf(one, EMPTY) > SURE);
  const levelAt = ({ place }: Choice) =>
    commonest(takeData(grid.view(boxAt(place, centred(side)), SIDE_PX, SIDE_PX)).filter((_, at) => at % 3 === 1));
  return classes.map((one) => {
    if (confidenceOf(one) > BEYOND_DOUBT || oddsOf(one, EMPTY) + oddsOf(one, mark) < SURE || plain.length < NEAREST)
      return one;
    const near = plain.toSorted((a, b) => distance(a.place, one.place) - distance(b.place, one.place));
    const gap = Math.abs(levelAt(one) - median(near.slice(0, NEAREST).map(levelAt)));
    const met = gap < GAP.plain ? EMPTY : gap > GAP.marked ? mark : undefined;
    return weighed(
      one.place,
      one.options.map(({ value, cost }) => [value, Math.exp(-cost) * (value === met ? ODDS_FOR_GROUND : 1)]),
    );
  });
}
