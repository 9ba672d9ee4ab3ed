import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { badId, EMPTY, matchId, parseSize } from '../rules/grid.ts';
import { parseNumbers, printNumbers } from '../rules/runs.ts';
import { inCells, type Notation } from '../rules/notation.ts';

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
  const form = /^(\d+)(?:x(\d+))?:([a-z\d_]+)$/;
  const [width, height, cells] = matchId(id, form, 'A Range', '9x6:a5d2g10b6a10n8a5b12g6d4a');
  const size = parseSize(width, height);
  const clues = parseNumbers(cells!, size);
  const most = size.width + size.height - 1;
  const wrong = clues.find((clue) => clue !== null && (clue < 1 || clue > most));
  if (wrong !== undefined) throw badId(`A clue of this Range grid is from 1 to ${most}, but one is ${wrong}.`);
  return { ...size, clues };
}

export const printId = ({ width, height, clues }: Range): string => `${width}x${height}:${printNumbers(clues)}`;

export default { parseId, printId, draw: inCells, prevails: true } satisfies Notation<Range>;
