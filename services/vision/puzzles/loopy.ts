import type { Point } from '../../../contracts/geometry.ts';
import { edgesOf, LINE, NO_LINE } from '../../../contracts/puzzles/edges.ts';
import { parseId, printId } from '../../../contracts/puzzles/loopy.ts';
import { numbersFrom } from '../digits/text.ts';
import { type Cells, perGrid } from '../grid/cells.ts';
import { dotAt, hasBareDots, ridgeAt } from '../grid/ridges.ts';
import { quantile } from '../statistics.ts';
import { firstOf } from './parts/choice.ts';
import { onEdges } from './parts/drawings.ts';
import { darkShare } from './parts/fills.ts';
import { colourOfLine } from './parts/lines.ts';
import { cellSpots, readSpot, toNumber, toValue, writtenShare } from './parts/numbers.ts';
import { readerOfParts } from './reader-of-parts.ts';

const NUMBERS = numbersFrom(0, 3);
const YELLOW = 0.36;

/** An undecided edge is yellow, a line is black or red, and an edge that is ruled out all but vanishes. */
const strokesOf = perGrid((cells) =>
  edgesOf(cells).map(({ middle }) => {
    const [red, green, blue] = colourOfLine(cells, middle);
    const strength = Math.max(Math.abs(red), Math.abs(green), Math.abs(blue), 1e-4);
    return { middle, strength, yellowness: (Math.min(red, green) - blue) / strength };
  }),
);

/** As a share of that of the dots at its ends, which glare fades as much. */
function darknessOf(cells: Cells, [x, y]: Point): number {
  const dots = [Math.floor, Math.ceil].map((end) => dotAt(cells, [end(x), end(y)]));
  return ridgeAt(cells, [x, y], 3).depth / Math.max(...dots, 0.05);
}

export const loopyReader = readerOfParts({
  game: 'loopy',

  resembles(cells) {
    if (darkShare(cells) > 0.02 || writtenShare(cellSpots(cells)) < 0.15) return false;
    const yellow = strokesOf(cells).filter(({ yellowness, strength }) => yellowness > YELLOW && strength > 0.03);
    return yellow.length > 0.5 * cells.count || hasBareDots(cells);
  },

  clues: (cells) => cellSpots(cells).map((spot) => readSpot(cells, spot, NUMBERS)),
  toId: (values, { width, height }) => printId({ width, height, clues: values.map(toNumber) }),
  fromId: (id) => parseId(id).clues.map(toValue),

  marks: {
    on: 'edges',
    read(cells) {
      const strokes = strokesOf(cells);
      const usual = quantile(
        strokes.map(({ strength }) => strength),
        0.75,
      );
      return strokes.map(({ middle, strength, yellowness }) => {
        const rubbedOut = 10 * Math.log((0.25 * usual) / strength);
        const colourless = 30 * (YELLOW - yellowness);
        return firstOf(middle, [
          [LINE, colourless < -7 ? colourless : Math.min(colourless, 25 * (darknessOf(cells, middle) - 0.42))],
          [NO_LINE, Math.min(rubbedOut, colourless + Math.max(0, 2 * rubbedOut))],
        ]);
      });
    },
  },
  drawAnswers: (solution) => onEdges(solution, 'along'),
});
