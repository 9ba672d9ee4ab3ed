import { badId, checkCellCount, EMPTY, inCells, savedMarks, splitId } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

export const BLACK = '#';
/** A player's note that a cell stays white. */
export const RING = 'o';
/** The order in which taps take a cell round. */
export const TAP_CYCLE = [EMPTY, BLACK, RING] as const;

/** No white number repeats in a row or column, no black cells share a side, and the white ones hang together. */
export interface Singles extends GridSize {
  clues: number[];
}

const SYMBOLS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

export function parseId(id: string): Singles {
  const form = /(?:d[a-z])?:([a-zA-Z\d]+)/;
  const [size, cells] = splitId(id, form, 'A Singles', '4x4:1434434121243123', SYMBOLS.length - 1);
  const clues = [...cells!].map((symbol) => SYMBOLS.indexOf(symbol));
  checkCellCount(clues.length, size);
  const most = Math.max(size.width, size.height);
  if (clues.some((clue) => clue < 1 || clue > most)) throw badId(`The numbers of this grid are from 1 to ${most}.`);
  return { ...size, clues };
}

export const printId = ({ width, height, clues }: Singles): string =>
  `${width}x${height}:${clues.map((clue) => SYMBOLS[clue]).join('')}`;

export default {
  parseId,
  printId,
  draw: (puzzle, entered) =>
    inCells(
      puzzle,
      entered?.map((row) => row.replaceAll(RING, EMPTY)),
    ),
  isLoose: true,
  readMove: savedMarks({ B: BLACK, C: RING, E: EMPTY }),
} satisfies Notation<Singles>;
