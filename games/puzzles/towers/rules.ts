import { badId, cellsOf, checkClues, inCells, matchId, parseSize, savedDigits } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';
import { framed, outlooksFrom } from '../rules/parts/sides.ts';
import { parseNumbers, printNumbers } from '../rules/runs.ts';

/** Each row and column holds each height once. A tower hides the lower ones behind it. */
export interface Towers extends GridSize {
  /** How many towers are seen from each outlook. */
  counts: (number | null)[];
  /** The given heights, in reading order. */
  clues: (number | null)[];
}

export const LONGEST_SIDE = 9;

export const outlooksOf = outlooksFrom(['top', 'bottom', 'left', 'right']);

export function parseId(id: string): Towers {
  const form = /^(\d+)(?:d[a-z])?:(\d*\/[\d/]*)(?:,([a-z\d_]+))?$/;
  const [side, around, cells] = matchId(id, form, 'A Towers', '3:3/////1//2////');
  const size = parseSize(side, side, LONGEST_SIDE);
  const counts = around!.split('/').map((count) => (count ? Number(count) : null));
  if (counts.length !== 4 * size.width) {
    throw badId(`The game ID has ${counts.length} places between slashes, but this grid has ${4 * size.width}.`);
  }
  const clues = cells ? parseNumbers(cells, size) : cellsOf(size).map(() => null);
  checkClues([...counts, ...clues], size.width, 'Towers');
  return { ...size, counts, clues };
}

export const printId = ({ width, counts, clues }: Towers): string =>
  `${width}:${counts.join('/')}${clues.some(Boolean) ? `,${printNumbers(clues)}` : ''}`;

export default {
  parseId,
  printId,
  draw: (towers, entered) => framed(inCells(towers, entered), outlooksOf(towers), towers.counts),
  claims: /^\s*\d+(d[a-z])?:\d*\/\d*\//,
  readMove: savedDigits(),
} satisfies Notation<Towers>;
