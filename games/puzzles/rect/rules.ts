import { badId, betweenEdges, parseNumbers, printNumbers, splitId } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

/** Lines cut the grid into rectangles, each with one clue, which is its area. */
export interface Rect extends GridSize {
  /** In reading order. */
  clues: (number | null)[];
}

export function parseId(id: string): Rect {
  const form = /(?:e[\d.]+)?a?:([a-z\d_]+)/;
  const [size, cells] = splitId(id, form, 'A Rectangles', '7x7:b3_2e5b4j2b8a4c3c4_2_4a2_2a2c2a');
  const clues = parseNumbers(cells!, size);
  if (clues.includes(0)) throw badId('A clue of Rectangles is at least 1, but one is 0.');
  const total = clues.reduce((sum: number, clue) => sum + (clue ?? 0), 0);
  if (total !== clues.length) throw badId(`The clues add up to ${total}, but the grid has ${clues.length} cells.`);
  return { ...size, clues };
}

export const printId = ({ width, height, clues }: Rect): string => `${width}x${height}:${printNumbers(clues)}`;

export default {
  parseId,
  printId,
  draw: (puzzle, entered) => betweenEdges(puzzle, '-|', entered),
} satisfies Notation<Rect>;
