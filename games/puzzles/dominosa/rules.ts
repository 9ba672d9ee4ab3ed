import { type GridSize, MAX_GRID_SIDE } from '../../../contracts/pictures/grid-size.ts';
import { badId, checkCellCount, matchId } from '../rules/grid.ts';
import { betweenEdges, type Notation } from '../rules/notation.ts';

/** The cells pair off into a full set of dominoes. A `LINE` on an edge is a domino that lies across it. */
export interface Dominosa extends GridSize {
  /** In reading order, each from 0 to the height less one. */
  clues: number[];
}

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
  for (let number = 0; number <= highest; number++) {
    const count = clues.filter((clue) => clue === number).length;
    if (count !== size.width) throw badId(`Each number appears ${size.width} times, but ${number} appears ${count}.`);
  }
  return { ...size, clues };
}

export const printId = ({ height, clues }: Dominosa): string =>
  `${height - 1}:${clues.map((clue) => (clue < 10 ? clue : `[${clue}]`)).join('')}`;

export default {
  parseId,
  printId,
  draw: (puzzle, entered) => betweenEdges(puzzle, '|-', entered),
} satisfies Notation<Dominosa>;
