import { Failure } from '../../../contracts/messages/failure.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { badId, matchId, parseSize } from '../rules/grid.ts';
import { parseRuns, printRuns } from '../rules/runs.ts';
import { betweenEdges, type Notation } from '../rules/notation.ts';

/** One loop runs along the edges. Taps take an edge round `EDGE_MARKS`. */
export interface Loopy extends GridSize {
  /** In reading order: how many of a cell's edges are on the loop. */
  clues: (number | null)[];
}

export function parseId(id: string): Loopy {
  const form = /^(\d+)(?:x(\d+))?(?:t(\d+))?(?:d[a-z])?:([\w,-]+)$/;
  const [width, height, tiling = '0', cells] = matchId(id, form, 'A Loopy', '4x4t0:a1233d0c321');
  if (Number(tiling) !== 0) {
    throw new Failure('unsupported', `Only Loopy's square grid (t0) is supported, and this is t${tiling}.`);
  }
  const size = parseSize(width, height);
  const wrong = /[^a-z0-4]/.exec(cells!);
  if (wrong) throw badId(`A Loopy clue is from 0 to 4, but one is "${wrong[0]}".`);
  return { ...size, clues: parseRuns(cells!, size, /\d/).map((clue) => (clue === null ? null : Number(clue))) };
}

export const printId = ({ width, height, clues }: Loopy): string => `${width}x${height}t0:${printRuns(clues)}`;

export default {
  parseId,
  printId,
  draw: (puzzle, entered) => betweenEdges(puzzle, '-|', entered),
} satisfies Notation<Loopy>;
