import { badId, betweenEdges, matchId, parseRuns, parseSize, printRuns } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

/** Lines cut the grid into regions of one area, and each line parts two of them. */
export interface Palisade extends GridSize {
  area: number;
  /** In reading order: how many of a cell's edges have a line or are the grid's border. */
  clues: (number | null)[];
}

export function parseId(id: string): Palisade {
  const form = /^(\d+)(?:x(\d+))?n(\d+):([a-z0-4]*)$/;
  const [width, height, areaText, cells] = matchId(id, form, 'A Palisade', '5x5n5:d21c1a3d3c2');
  const [size, area] = [parseSize(width, height), Number(areaText)];
  const all = size.width * size.height;
  if (all % area !== 0 || area === all) throw badId(`${all} cells cannot be cut into regions of ${areaText}.`);
  // The blanks after the last clue are left out.
  const described = [...cells!].reduce((sum, letter) => sum + Math.max(1, parseInt(letter, 36) - 9), 0);
  const clues = parseRuns(cells + 'a'.repeat(Math.max(0, all - described)), size, /\d/);
  return { ...size, area, clues: clues.map((clue) => (clue === null ? null : Number(clue))) };
}

export const printId = ({ width, height, area, clues }: Palisade): string =>
  `${width}x${height}n${area}:${printRuns(clues.slice(0, clues.findLastIndex((clue) => clue !== null) + 1))}`;

export default {
  parseId,
  printId,
  draw: (puzzle, entered) => betweenEdges(puzzle, '-|', entered),
} satisfies Notation<Palisade>;
