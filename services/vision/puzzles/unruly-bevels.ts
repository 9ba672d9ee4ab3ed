import { type Cell, EMPTY } from '../../../contracts/puzzles/unruly.ts';
import type { Cells } from '../grid/cells.ts';
import { mean, median, quantile, range } from '../statistics.ts';

/** Below this size a clue's bevel, one thirty-second of a cell, is too faint to go by. */
const MIN_CELL_PX = 16;
const CLEAR_BEVEL = 10;
const NEARBY_CELLS = 4;
/** An overexposed or underexposed cell is flat whatever it holds. */
const EXPOSED = { low: 15, high: 235 };

/**
 * A given clue has a bevel, and a player's mark is flat. Focus and light vary over a photo, so a cell counts as a
 * mark only if one of its colour nearby shows its bevel clearly. That errs on the safe side: a mark taken for a
 * clue is kept if it is right, and makes the puzzle unsolvable if it is not.
 */
export function withoutMarks(cells: Cells, seen: Cell[]): Cell[] {
  if (cells.pitchPx < MIN_CELL_PX) return seen;
  const { width } = cells;
  const bevels = range(seen.length).map((index) => bevelStrength(cells, index));
  const apart = (a: number, b: number) =>
    Math.hypot((a % width) - (b % width), Math.floor(a / width) - Math.floor(b / width));

  return seen.map((cell, index) => {
    if (cell === EMPTY) return cell;
    const brightness = median(cells.brightness(cells.boxIn(index, 0.3, 0.3, 0.7, 0.7)));
    const nearby = bevels.filter((_, other) => seen[other] === cell && apart(index, other) <= NEARBY_CELLS);
    const clueLike = quantile(nearby, 0.95);
    // With no clue of its colour near, one farther off will do, if the other colour shows that the picture is sharp here.
    const isSharpHere = bevels.some((bevel, other) => bevel > 2 * CLEAR_BEVEL && apart(index, other) <= NEARBY_CELLS);
    const farClue = isSharpHere ? Math.max(...bevels.filter((_, other) => seen[other] === cell)) : 0;
    const isFlat =
      (clueLike > CLEAR_BEVEL && bevels[index]! < 0.25 * clueLike) ||
      (farClue > 2 * CLEAR_BEVEL && bevels[index]! < 0.08 * farClue);
    return isFlat && brightness > EXPOSED.low && brightness < EXPOSED.high ? EMPTY : cell;
  });
}

/** Which turn of the grid is upright, going by the bevels; the first, unless another is clearly better. */
export function uprightOf(turns: { cells: Cells; seen: Cell[] }[]): number {
  const strengths = turns.map(({ cells, seen }) => {
    const filled = range(seen.length).filter((index) => seen[index] !== EMPTY);
    const some = filled.filter((_, at) => at % Math.ceil(filled.length / 24) === 0);
    return cells.pitchPx < MIN_CELL_PX
      ? 0
      : quantile(
          some.map((index) => bevelStrength(cells, index)),
          0.85,
        );
  });
  const strongest = Math.max(...strengths);
  return strongest > CLEAR_BEVEL && strongest > 1.4 * strengths[0]! ? strengths.indexOf(strongest) : 0;
}

/** The bevel is a dark line inside the top and left sides, and a light one inside the bottom and right. */
function bevelStrength(cells: Cells, index: number): number {
  const thickness = 1 / 32;
  const lines = (first: number, vertical: boolean) =>
    range(9, first).map((line) => {
      const [from, to] = [line * thickness, (line + 1) * thickness];
      const box = vertical ? cells.boxIn(index, from, 0.3, to, 0.7) : cells.boxIn(index, 0.3, from, 0.7, to);
      return mean(cells.brightness(box));
    });
  // A line stands out from both its sides, which the slope down to the cell's border does not.
  const ridge = (values: number[]) =>
    Math.max(...range(5, 2).map((at) => values[at]! - Math.max(values[at - 2]!, values[at + 2]!)));
  const groove = (values: number[]) => ridge(values.map((value) => -value));
  return mean([true, false].map((vertical) => groove(lines(1, vertical)) + ridge(lines(22, vertical))));
}
