import { checkClues, type GridSize, inCells, type Notation, parseRuns, printRuns, splitId } from '../kit/index.ts';

/** Every cell gets a digit, and each patch of one digit has that many cells. */
export interface Filling extends GridSize {
  /** In reading order. */
  clues: (number | null)[];
}

/** The app takes no higher one. */
export const highestDigit = ({ width, height }: GridSize): number => Math.min(9, Math.max(width, height, 3));

export function parseId(id: string): Filling {
  const [size, cells] = splitId(id, /:([a-z\d]+)/, 'A Filling', '5x5:b34b2b445a33b54c5b');
  // Older versions of the app write a blank as 0.
  const clues = parseRuns(cells!, size, /\d/).map((clue) => Number(clue) || null);
  checkClues(clues, highestDigit(size), 'Filling');
  return { ...size, clues };
}

export const printId = ({ width, height, clues }: Filling): string => `${width}x${height}:${printRuns(clues)}`;

export default { parseId, printId, draw: inCells } satisfies Notation<Filling>;
