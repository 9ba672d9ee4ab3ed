import { distance } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { LINE } from '../rules/edges.ts';
import { cellAt, EMPTY } from '../rules/grid.ts';
import type { Cells } from '../see/grid/cells.ts';
import { certain, firstOf } from '../see/parts/choice.ts';
import { discsOf } from '../see/parts/discs.ts';
import { onEdges } from '../see/parts/drawings.ts';
import { cornersOf, darkShare } from '../see/parts/fills.ts';
import { borderOf, borderRatio, innerLinesOf, weightOf } from '../see/parts/lines.ts';
import { readerOfParts } from '../see/reader-of-parts.ts';
import { dotAt, parseId, positionOf, printId } from './rules.ts';

const DOT = 'o';

/** No two dots touch the same cell, and a dot has a few cells to itself; stones on a board crowd. */
function dotsStandApart(cells: Cells): boolean {
  const dots = discsOf(cells).filter(({ evidence }) => evidence > 3);
  const touched = dots.flatMap(({ place }) => [
    ...new Set(cornersOf(place, 0.25).map((corner) => cellAt(cells, corner))),
  ]);
  return new Set(touched).size === touched.length && (dots.length < 0.42 * cells.count || cells.count < 30);
}

export default readerOfParts({
  rank: 60,

  resembles: (cells, isNamed) =>
    // At night a finished region is light, and so counts as dark.
    (cells.isNight || darkShare(cells) < 0.02) &&
    borderRatio(cells) > 2.5 &&
    weightOf(borderOf(cells), 0.2) > 0.45 * weightOf(borderOf(cells), 0.8) &&
    discsOf(cells).some(({ isInCell, evidence }) => evidence > 4 && (isNamed || !isInCell)) &&
    dotsStandApart(cells),

  clues: (cells) => discsOf(cells).map(({ place, evidence }) => firstOf(place, [[DOT, evidence]])),
  toId: (values, { width, height }) =>
    printId({
      width,
      height,
      dots: values.flatMap((value, at) => (value === DOT ? dotAt({ width, height }, at) : [])),
    }),
  fromId(id) {
    const { width, height, dots } = parseId(id);
    const dotted = new Set(dots.map((dot) => positionOf({ width, height }, dot)));
    return range((2 * width - 1) * (2 * height - 1)).map((at) => (dotted.has(at) ? DOT : EMPTY));
  },

  marks: {
    on: 'edges',
    // A player's line is nearly as heavy as the border, and cannot touch a dot.
    read(cells) {
      const dots = discsOf(cells).filter(({ evidence }) => evidence > 0);
      const heavy = Math.sqrt(weightOf(borderOf(cells)) ** 1.3 * weightOf(innerLinesOf(cells), 0.25) ** 0.7);
      return innerLinesOf(cells).map(({ middle, weight }) =>
        dots.some(({ place }) => distance(place, middle) < 0.1)
          ? certain(middle)
          : firstOf(middle, [[LINE, 12 * Math.log(weight / heavy)]]),
      );
    },
  },
  drawAnswers: (solution) => onEdges(solution, 'along'),
});
