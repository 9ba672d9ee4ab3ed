import { checkCellCount, EMPTY, type GridSize, inCells, type Notation, savedMarks, splitId } from '../kit/index.ts';
import { parseGaps, printGaps, splitCounts } from '../rules/runs.ts';

export const TREE = 'T';
export const TENT = 'A';
export const GRASS = 'x';
/** The order in which taps take a cell round. */
export const TAP_CYCLE = [EMPTY, TENT, GRASS] as const;

/** Each tree has a tent of its own beside it, and no tents touch, not even at a corner. */
export interface Tents extends GridSize {
  /** In reading order. */
  clues: (typeof TREE | null)[];
  /** The columns', then the rows'. */
  counts: number[];
}

export function parseId(id: string): Tents {
  const form = /(?:d[a-z])?:([a-z_]+),(\d[\d,]*)/;
  const [size, cells, numbers] = splitId(id, form, 'A Tents', '4x4:bedb,1,0,1,1,1,1,0,1');
  const clues = parseGaps(cells!).map((isTree) => (isTree ? TREE : null));
  checkCellCount(clues.length, size);
  return { ...size, clues, counts: splitCounts(numbers!, size).map(Number) };
}

export const printId = ({ width, height, clues, counts }: Tents): string =>
  `${width}x${height}:${[printGaps(clues.map(Boolean)), ...counts].join()}`;

export default {
  parseId,
  printId,
  draw: (puzzle, entered) => [
    ...inCells(puzzle, entered).map((row, y) => [...row, String(puzzle.counts[puzzle.width + y])]),
    puzzle.counts.slice(0, puzzle.width).map(String),
  ],
  readMove: savedMarks({ T: TENT, N: GRASS, B: EMPTY }),
} satisfies Notation<Tents>;
