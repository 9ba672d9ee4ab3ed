import { badId, EMPTY, latticeOf, parseRuns, printRuns, rowsOf, savedMarks, splitId } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

export const [FALLING, RISING] = ['\\', '/'];
/** The order in which taps take a cell round. */
export const TAP_CYCLE = [EMPTY, FALLING, RISING];

/** Each cell has one diagonal. A clue counts those that end at its corner, and they close no loop. */
export interface Slant extends GridSize {
  /** For the cells' corners, in reading order. */
  clues: (number | null)[];
}

export const cornersOf = ({ width, height }: GridSize): GridSize => ({ width: width + 1, height: height + 1 });

export function parseId(id: string): Slant {
  const form = /(?:d[a-z])?:([a-z\d]+)/;
  const [size, corners] = splitId(id, form, 'A Slant', '3x3:1a1d0121a01b');
  if (/[5-9]/.test(corners!)) throw badId('At most 4 diagonals meet at a corner.');
  return { ...size, clues: parseRuns(corners!, cornersOf(size), /\d/).map((clue) => (clue ? Number(clue) : null)) };
}

export const printId = ({ width, height, clues }: Slant): string => `${width}x${height}:${printRuns(clues)}`;

export default {
  parseId,
  printId,
  draw: (puzzle, entered) =>
    rowsOf(latticeOf(puzzle)).map((row, y) =>
      row.map((_, x) => {
        if (x % 2 !== y % 2) return ' ';
        if (x % 2 === 1) return entered?.[y >> 1]?.[x >> 1]?.replace(EMPTY, ' ') ?? ' ';
        return String(puzzle.clues[(y / 2) * (puzzle.width + 1) + x / 2] ?? EMPTY);
      }),
    ),
  readMove: savedMarks({ [FALLING]: FALLING, [RISING]: RISING, C: EMPTY }),
} satisfies Notation<Slant>;
