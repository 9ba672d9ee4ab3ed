import { betweenEdges, type GridSize, type Notation, parseRuns, printRuns, splitId } from '../kit/index.ts';

/** The loop turns here, and goes straight through both cells next to it. */
export const BLACK = 'B';
/** The loop goes straight here, and turns in a cell next to it. */
export const WHITE = 'W';

/** One loop runs from centre to centre, through every pearl. */
export interface Pearl extends GridSize {
  /** In reading order. */
  clues: (typeof BLACK | typeof WHITE | null)[];
}

export function parseId(id: string): Pearl {
  const form = /(?:d[a-z])?n?:([a-zBW]+)/;
  const [size, cells] = splitId(id, form, 'A Pearl', '8x8:aWWgBcWfBbWaWaWfBdWjBbBcBdB');
  return { ...size, clues: parseRuns(cells!, size, /[BW]/) as Pearl['clues'] };
}

export const printId = ({ width, height, clues }: Pearl): string => `${width}x${height}:${printRuns(clues)}`;

export default {
  parseId,
  printId,
  draw: (puzzle, entered) => betweenEdges(puzzle, '|-', entered),
} satisfies Notation<Pearl>;
