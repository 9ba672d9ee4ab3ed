import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { badId, matchId, parseSize } from '../rules/grid.ts';
import { inCells, type Notation } from '../rules/notation.ts';
import { parseRuns, printRuns } from '../rules/runs.ts';

/** Every cell gets a digit, and each patch of one digit has that many cells. */
export interface Filling extends GridSize {
  /** In reading order. */
  clues: (number | null)[];
}

/** The app takes no higher one. */
export const highestDigit = ({ width, height }: GridSize): number => Math.min(9, Math.max(width, height, 3));

export function parseId(id: string): Filling {
  const [width, height, cells] = matchId(id, /^(\d+)(?:x(\d+))?:([a-z\d]+)$/, 'A Filling', '5x5:b34b2b445a33b54c5b');
  const size = parseSize(width, height);
  // Older versions of the app write a blank as 0.
  const clues = parseRuns(cells!, size, /\d/).map((clue) => Number(clue) || null);
  const wrong = clues.find((clue) => clue !== null && clue > highestDigit(size));
  if (wrong) throw badId(`A clue of this Filling grid is from 1 to ${highestDigit(size)}, but one is ${wrong}.`);
  return { ...size, clues };
}

export const printId = ({ width, height, clues }: Filling): string => `${width}x${height}:${printRuns(clues)}`;

export default { parseId, printId, draw: inCells } satisfies Notation<Filling>;
