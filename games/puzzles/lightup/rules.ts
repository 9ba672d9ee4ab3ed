import { EMPTY, type GridSize, inCells, type Notation, parseRuns, printRuns, splitId } from '../kit/index.ts';

export const WALL = 'B';
export const BULB = 'L';
export const DOT = 'x';
/** The order in which taps take a cell round. */
export const TAP_CYCLE = [EMPTY, BULB, DOT] as const;

/** Bulbs light every open cell along rows and columns, and never each other. */
export interface LightUp extends GridSize {
  /** In reading order: null is open, and a number is a wall with that many bulbs beside it. */
  clues: (number | typeof WALL | null)[];
}

export function parseId(id: string): LightUp {
  const form = /(?:b\d+)?(?:s\d)?(?:d\d)?:([a-zB0-4]+)/;
  const [size, cells] = splitId(id, form, 'A Light Up', '7x7:a0a2aBo1e1o1aBa0a');
  const clues = parseRuns(cells!, size, /[B0-4]/).map((clue) => (clue === null || clue === WALL ? clue : Number(clue)));
  return { ...size, clues };
}

export const printId = ({ width, height, clues }: LightUp): string => `${width}x${height}:${printRuns(clues)}`;

export default { parseId, printId, draw: inCells, prevails: true } satisfies Notation<LightUp>;
