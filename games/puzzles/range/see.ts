import { median } from '../../../lib/geometry/statistics.ts';
import { numbersFrom } from '../see/digits/text.ts';
import { firstOf } from '../see/parts/choice.ts';
import { inCells, shape } from '../see/parts/drawings.ts';
import { cornersOf, darkShare, fillsOf, hasBlankCorners, lightness } from '../see/parts/fills.ts';
import { isCovered, linesOnPaper, weightOf } from '../see/parts/lines.ts';
import { cellSpots, readSpot, toNumber, toValue, writtenShare } from '../see/parts/numbers.ts';
import { readerOfParts } from '../see/reader-of-parts.ts';
import { BLACK, DOT, parseId, printId } from './rules.ts';

export default readerOfParts({
  rank: 100,

  resembles(cells) {
    const [lines, written] = [linesOnPaper(cells), writtenShare(cellSpots(cells))];
    return (
      darkShare(cells) < 0.4 &&
      !isCovered(cells) &&
      hasBlankCorners(cells) &&
      written > 0.05 &&
      written < 0.5 &&
      weightOf(lines, 0.85) < 2.2 * weightOf(lines, 0.4)
    );
  },

  clues(cells) {
    const numbers = numbersFrom(1, cells.width + cells.height - 1);
    return cellSpots(cells).map((spot) => readSpot(cells, spot, numbers));
  },
  toId: (values, { width, height }) => printId({ width, height, clues: values.map(toNumber) }),
  fromId: (id) => parseId(id).clues.map(toValue),

  marks: {
    on: 'free cells',
    read: (cells) =>
      cells.map((centre, at) => {
        const ground = median(cornersOf(centre, 0.17).map((spot) => lightness(cells, spot, 0.04)));
        return firstOf(centre, [
          [BLACK, fillsOf(cells)[at]!.darkness],
          [DOT, 60 * (0.85 - lightness(cells, centre, 0.04) / ground)],
        ]);
      }),
  },
  drawAnswers: (solution) => inCells(solution, () => shape('M-0.36 -0.36h0.72v0.72h-0.72z')),
});
