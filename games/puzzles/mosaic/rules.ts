import { BLACK, EMPTY, type GridSize, inCells, type Notation, parseRuns, printRuns, splitId } from '../kit/index.ts';

/** A number counts the black cells among its own and the eight round it. */
export interface Mosaic extends GridSize {
  clues: (number | null)[];
}

export function parseId(id: string): Mosaic {
  const [size, cells] = splitId(id, /(?:h\d)?:([a-z\d]+)/, 'A Mosaic', '3x3:a3b5a2a2');
  return { ...size, clues: parseRuns(cells!, size, /\d/).map((clue) => (clue === null ? null : Number(clue))) };
}

export const printId = ({ width, height, clues }: Mosaic): string => `${width}x${height}:${printRuns(clues)}`;

export default {
  parseId,
  printId,
  // A black cell may have a number too.
  draw: (puzzle, entered) =>
    inCells(puzzle).map((row, y) =>
      row.map((clue, x) => {
        const mark = entered?.[y]?.[x] ?? EMPTY;
        return mark === EMPTY ? clue : mark === BLACK ? BLACK + clue.replace(EMPTY, BLACK) : clue.replace(EMPTY, '·');
      }),
    ),
  isLoose: true,
} satisfies Notation<Mosaic>;
