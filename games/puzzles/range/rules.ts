import { checkClues, EMPTY, inCells, parseNumbers, printNumbers, splitId } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

export const BLACK = 'B';
export const DOT = 'x';
/** The order in which taps take a cell round. */
export const TAP_CYCLE = [EMPTY, BLACK, DOT] as const;

/** Black cells never touch, and leave the white ones connected. */
export interface Range extends GridSize {
  /** In reading order: how many white cells a cell sees along its row and column, itself included. */
  clues: (number | null)[];
}

export function parseId(id: string): Range {
  const form = /:([a-z\d_]+)/;
  const [size, cells] = splitId(id, form, 'A Range', '9x6:a5d2g10b6a10n8a5b12g6d4a');
  const clues = parseNumbers(cells!, size);
  checkClues(clues, size.width + size.height - 1, 'Range');
  return { ...size, clues };
}

export const printId = ({ width, height, clues }: Range): string => `${width}x${height}:${printNumbers(clues)}`;

export default { parseId, printId, draw: inCells, prevails: true } satisfies Notation<Range>;
