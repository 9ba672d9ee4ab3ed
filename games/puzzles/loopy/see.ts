import type { Point } from '../../../contracts/messages/geometry.ts';
import { quantile } from '../../../lib/geometry/statistics.ts';
import { edgesOf, LINE, NO_LINE } from '../rules/edges.ts';
import { numbersFrom } from '../see/digits/text.ts';
import { type Cells, perGrid } from '../see/grid/cells.ts';
import { dotAt, hasBareDots, ridgeAt } from '../see/grid/ridges.ts';
import { firstOf } from '../see/parts/choice.ts';
import { onEdges } from '../see/parts/drawings.ts';
import { darkShare } from '../see/parts/fills.ts';
import { colourOfLine } from '../see/parts/lines.ts';
import { cellSpots, readSpot, toNumber, toValue, writtenShare } from '../see/parts/numbers.ts';
import { readerOfParts } from '../see/reader-of-parts.ts';
import { parseId, printId } from './rules.ts';

const NUMBERS = numbersFrom(0, 3);
const YELLOW = 0.36;
const NO_RIDGE = 0.04;

/** An undecided edge is yellow, a line is black or red, and an edge that is ruled out all but vanishes. */
function strokeAt(cells: Cells, middle: Point) {
  const [red, green, blue] = colourOfLine(cells, middle);
  const strength = Math.max(Math.abs(red), Math.abs(green), Math.abs(blue), 1e-4);
  const [yellowness, redness] = [(Math.min(red, green) - blue) / strength, (red - Math.max(green, blue)) / strength];
  return { middle, strength, yellowness, redness };
}

const strokesOf = perGrid((cells) => edgesOf(cells).map(({ middle }) => strokeAt(cells, middle)));

const isYellow = ({ yellowness, strength }: ReturnType<typeof strokeAt>) => yellowness > YELLOW && strength > 0.03;

/** A few edges rule out most other games. */
const hasYellowEdges = (cells: Cells) =>
  edgesOf(cells).some(
    ({ middle }, at) => at % Math.ceil(cells.count / 16) === 0 && isYellow(strokeAt(cells, middle)),
  ) && strokesOf(cells).filter(isYellow).length > 0.5 * cells.count;

/** As a share of that of the dots at its ends, which glare fades as much. */
function darknessOf(cells: Cells, [x, y]: Point): number {
  const dots = [Math.floor, Math.ceil].map((end) => dotAt(cells, [end(x), end(y)]));
  return ridgeAt(cells, [x, y], 3).depth / Math.max(...dots, 0.05);
}

export default readerOfParts({
  rank: 40,

  resembles: (cells) =>
    darkShare(cells) <= 0.02 && (hasYellowEdges(cells) || hasBareDots(cells)) && writtenShare(cellSpots(cells)) >= 0.15,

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
      return strokes.map(({ middle, strength, yellowness, redness }) => {
        const colourless = 30 * (YELLOW - yellowness);
        const darkness = colourless < -7 ? NaN : darknessOf(cells, middle);
        // A shadow's rim changes all channels alike, and is no ridge.
        const colour = Math.max(yellowness, redness, 0.1);
        const rubbedOut = 10 * Math.log((0.25 * usual) / (darkness < NO_RIDGE ? colour * strength : strength));
        const red = Math.min(20 * (redness - 0.5), -rubbedOut);
        return firstOf(middle, [
          [LINE, colourless < -7 ? colourless : Math.min(colourless, Math.max(red, 25 * (darkness - 0.42)))],
          [NO_LINE, Math.min(rubbedOut, colourless + Math.max(0, 2 * rubbedOut))],
        ]);
      });
    },
  },
  drawAnswers: (solution) => onEdges(solution, 'along'),
});
