import { mean, median, quantile, range } from '../../../lib/geometry/statistics.ts';
import type { Cells } from '../see/grid/cells.ts';
import { type Cell, EMPTY, WHITE } from './rules.ts';

/** Below this size a clue's bevel, one thirty-second of a cell, is too faint to go by. */
const MIN_CELL_PX = 16;
const CLEAR_BEVEL = 13;
const NEARBY_CELLS = 4;
/** An overexposed or underexposed cell is flat whatever it holds. */
const EXPOSED = { low: 15, high: 235 };
/** As shares of a clue's bevel, below which a cell counts as a mark; the likeliest first. */
const FLAT_SHARES = {
  played: [0.5, 0.35, 0.65, 0.2, -Infinity],
  crisp: [0.08, -Infinity, 0.5],
  untouched: [-Infinity, 0.08, 0.3, 0.5],
};

/**
 * The ways to tell the clues from a player's marks, likeliest first. A clue has a bevel, and a mark is flat. Focus and
 * light vary over a photo, so a cell is compared with those of its colour nearby.
 */
export function withoutMarks(cells: Cells, seen: Cell[]): Cell[][] {
  if (cells.pitchPx < MIN_CELL_PX) return [seen];
  const { width } = cells;
  const bevels = seen.map((cell, index) => (cell === EMPTY ? 0 : bevelStrength(cells, index, cell)));
  const isNear = (a: number, b: number) =>
    Math.hypot((a % width) - (b % width), Math.floor(a / width) - Math.floor(b / width)) <= NEARBY_CELLS;

  const shares = seen.map((cell, index) => {
    const brightness = median(cells.brightness(cells.boxIn(index, 0.3, 0.3, 0.7, 0.7)));
    if (cell === EMPTY || brightness <= EXPOSED.low || brightness >= EXPOSED.high) return Infinity;
    const nearby = Math.max(...bevels.filter((_, other) => seen[other] === cell && isNear(index, other)));
    const anywhere = Math.max(...bevels.filter((_, other) => seen[other] === cell));
    // With no clue of its colour near, one farther off will do, if the other colour shows that the picture is sharp here.
    const isSharpHere = bevels.some((bevel, other) => bevel > CLEAR_BEVEL && isNear(index, other));
    const clueLike = nearby > CLEAR_BEVEL || !isSharpHere ? nearby : anywhere;
    return clueLike > CLEAR_BEVEL ? bevels[index]! / clueLike : Infinity;
  });
  // A few faint bevels are likelier to be the camera's fault than a player's work.
  const flat = shares.filter((share) => share < 0.25).length;
  const isPlayed = flat >= Math.max(4, 0.15 * seen.filter((cell) => cell !== EMPTY).length);
  // Unless every other bevel is whole, as in a screenshot.
  const isCrisp = !cells.isCroppedTight && shares.every((share) => share < 0.08 || share > 0.7);
  const ways = FLAT_SHARES[isPlayed ? 'played' : isCrisp ? 'crisp' : 'untouched'].map((limit) =>
    seen.map((cell, index) => (shares[index]! < limit ? EMPTY : cell)),
  );
  return [...new Map(ways.map((givens) => [givens.join(''), givens])).values()];
}

/** Which turn of the grid is upright, going by the bevels; the first, unless another is clearly better. */
export function uprightOf(turns: { cells: Cells; seen: Cell[] }[]): number {
  const strengths = turns.map(({ cells, seen }) => {
    const filled = range(seen.length).filter((index) => seen[index] !== EMPTY);
    const some = filled.filter((_, at) => at % Math.ceil(filled.length / 24) === 0);
    return cells.pitchPx < MIN_CELL_PX
      ? 0
      : quantile(
          some.map((index) => bevelStrength(cells, index, seen[index]!)),
          0.85,
        );
  });
  const strongest = Math.max(...strengths);
  return strongest > CLEAR_BEVEL && strongest > 1.4 * strengths[0]! ? strengths.indexOf(strongest) : 0;
}

const LINES = 32;
/** Which of those lines across a cell are the bevel's dark and light one, give or take the grid's own error. */
const BEVEL_LINES = [
  [5, 25],
  [6, 26],
  [5, 26],
  [6, 25],
] as const;

/** The bevel is a dark line inside the top and left sides, and a light one inside the bottom and right. */
function bevelStrength(cells: Cells, index: number, shade: Cell): number {
  // In this channel the app's red warnings look like the cell.
  const channel = shade === WHITE ? 'red' : 'green';
  const across = cells.patch(cells.boxIn(index, 0, 0.25, 1, 0.75), LINES, 12, channel).data;
  const down = cells.patch(cells.boxIn(index, 0.25, 0, 0.75, 1), 12, LINES, channel).data;
  const profiles = [
    (line: number) => mean(range(12).map((at) => across[at * LINES + line]!)),
    (line: number) => mean(down.subarray(12 * line, 12 * (line + 1))),
  ];
  // A line stands out from both its sides, which the slope down to the cell's border does not.
  const strengths = profiles.map((profile) => {
    const ridge = (line: number) => profile(line) - (profile(line - 2) + profile(line + 2)) / 2;
    return Math.max(...BEVEL_LINES.map(([dark, light]) => ridge(light) - ridge(dark)));
  });
  return strengths[0]! + strengths[1]!;
}
