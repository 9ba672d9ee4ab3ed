import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { badId, checkCellCount, EMPTY, matchId, parseSize } from '../rules/grid.ts';
import { parseGaps, printGaps } from '../rules/runs.ts';
import { inCells, type Notation } from '../rules/notation.ts';

export const TENT = 'A';
export const GRASS = 'x';
/** The order in which taps take a cell round. */
export const TAP_CYCLE = [EMPTY, TENT, GRASS] as const;

/** Each tree has a tent of its own beside it, and no tents touch, not even at a corner. */
export interface Tents extends GridSize {
  /** In reading order. */
  trees: boolean[];
  columnCounts: number[];
  rowCounts: number[];
}

export function parseId(id: string): Tents {
  const form = /^(\d+)(?:x(\d+))?(?:d[a-z])?:([a-z_]+),(\d[\d,]*)$/;
  const [width, height, cells, numbers] = matchId(id, form, 'A Tents', '4x4:bedb,1,0,1,1,1,1,0,1');
  const size = parseSize(width, height);
  const trees = parseGaps(cells!);
  checkCellCount(trees.length, size);
  const counts = numbers!.split(',');
  if (counts.length !== size.width + size.height || counts.some((count) => !/^\d\d?$/.test(count))) {
    throw badId(`The game ID must end with ${size.width + size.height} counts: the columns', then the rows'.`);
  }
  const [columnCounts, rowCounts] = [counts.slice(0, size.width).map(Number), counts.slice(size.width).map(Number)];
  return { ...size, trees, columnCounts, rowCounts };
}

export const printId = ({ width, height, trees, columnCounts, rowCounts }: Tents): string =>
  `${width}x${height}:${[printGaps(trees), ...columnCounts, ...rowCounts].join()}`;

export default {
  parseId,
  printId,
  draw({ trees, rowCounts, columnCounts, ...size }, entered) {
    const rows = inCells({ ...size, clues: trees.map((isTree) => (isTree ? 'T' : null)) }, entered);
    return [...rows.map((row, y) => [...row, String(rowCounts[y])]), columnCounts.map(String)];
  },
} satisfies Notation<Tents>;
