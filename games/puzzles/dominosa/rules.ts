import { MAX_GRID_SIDE } from '../../../contracts/pictures/grid-size.ts';
import { badId, betweenEdges, checkCellCount, type GridSize, matchId, type Notation, range } from '../kit/index.ts';

/** The cells pair off into a full set of dominoes. A `LINE` on an edge is a domino that lies across it. */
export interface Dominosa extends GridSize {
  /** In reading order, each from 0 to the height less one. */
  clues: number[];
}

/** A number that appears more or less often than in a set. */
export const unbalanced = ({ width, height, clues }: Dominosa): number | undefined =>
  range(height).find((number) => clues.filter((clue) => clue === number).length !== width);

export function parseId(id: string): Dominosa {
  const form = /^(\d+)(?:d[a-z]|a)?:((?:\d|\[\d\d?\])+)$/;
  const [order, cells] = matchId(id, form, 'A Dominosa', '3:31233020110223301210');
  const highest = Number(order);
  if (highest < 1 || highest > MAX_GRID_SIDE - 2) {
    throw badId(`The highest number on a domino is from 1 to ${MAX_GRID_SIDE - 2}, but here it is ${order}.`);
  }
  const size = { width: highest + 2, height: highest + 1 };
  const clues = cells!.match(/\d|\[\d+\]/g)!.map((clue) => Number(clue.replace(/\D/g, '')));
  checkCellCount(clues.length, size);
  const odd = unbalanced({ ...size, clues });
  if (odd !== undefined) throw badId(`Each number must appear ${size.width} times, and ${odd} does not.`);
  return { ...size, clues };
}

export const printId = ({ height, clues }: Dominosa): string =>
  `${height - 1}:${clues.map((clue) => (clue < 10 ? clue : `[${clue}]`)).join('')}`;

export default {
  parseId,
  printId,
  draw: (puzzle, entered) => betweenEdges(puzzle, '|-', entered),
} satisfies Notation<Dominosa>;
