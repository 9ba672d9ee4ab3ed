import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import type {} from '../kit/index.ts';
import { symbolOf } from '../rules/digits.ts';
import { innerEdgesOf, latticeIndex, latticeOf } from '../rules/edges.ts';
import {
  badId,
  cellName,
  centreOf,
  checkCellCount,
  checkClues,
  EMPTY,
  matchId,
  parseSize,
  rowsOf,
} from '../rules/grid.ts';
import { inCells, type Notation } from '../rules/notation.ts';
import { savedDigits } from '../rules/saved-moves.ts';

export const BAR = '#';

/** Each row and column holds each number once. */
export interface Unequal extends GridSize {
  /** In the Adjacent variant, a bar joins all neighbours that differ by one, and no others. */
  isAdjacent: boolean;
  /** In reading order. */
  clues: (number | null)[];
  /** On each inner edge: a bar, an arrowhead that points at the smaller number, or nothing. */
  links: string[];
}

const LONGEST_SIDE = 31;
const FLAGS = [...'URDL'];

/** From ten a side on, the app counts from 0. */
export const symbolsOf = ({ width }: GridSize): string[] => range(width, width < 10 ? 1 : 0).map(symbolOf);

/** An ID has a link as a flag on the greater cell, and a bar as a flag on both. */
const endsOf = (size: GridSize) =>
  innerEdgesOf(size).map(({ cells: [first, second] }) => {
    const [forth, back, arrows] = second === first! + 1 ? ['R', 'L', '><'] : ['D', 'U', 'v^'];
    return [
      { cell: first!, flag: forth, arrow: arrows[0]! },
      { cell: second!, flag: back, arrow: arrows[1]! },
    ];
  });

export function parseId(id: string): Unequal {
  const form = /^(\d+)(a?)(?:d[a-z])?:(\d+[URDL]*(?:,\d+[URDL]*)+),?$/;
  const [side, variant, text] = matchId(id, form, 'An Unequal', '3:0R,0,0,0,0,0,0,0,1,');
  const [size, cells, isAdjacent] = [parseSize(side, side, LONGEST_SIDE), text!.split(','), variant === 'a'];
  checkCellCount(cells.length, size);
  const clues = cells.map((cell) => parseInt(cell) || null);
  checkClues(clues, size.width, 'Unequal');

  const unused = cells.map((cell) => new Set(cell.replace(/\d+/, '')));
  const links = endsOf(size).map((ends) => {
    const flagged = ends.filter(({ cell, flag }) => unused[cell]!.delete(flag));
    if (flagged.length === 0) return EMPTY;
    if (flagged.length === (isAdjacent ? 2 : 1)) return isAdjacent ? BAR : flagged[0]!.arrow;
    throw badId(`The signs of ${cellName(centreOf(size, ends[0]!.cell))} and its neighbour contradict each other.`);
  });
  const stray = unused.findIndex((flags) => flags.size > 0);
  if (stray >= 0) throw badId(`A sign of ${cellName(centreOf(size, stray))} points off the grid.`);
  return { ...size, isAdjacent, clues, links };
}

export function printId({ isAdjacent, clues, links, ...size }: Unequal): string {
  const flagged = endsOf(size).flatMap((ends, at) => ends.filter(({ arrow }) => [arrow, BAR].includes(links[at]!)));
  const flags = new Set(flagged.map(({ cell, flag }) => cell + flag));
  const cells = clues.map((clue, cell) => `${clue ?? 0}${FLAGS.filter((flag) => flags.has(cell + flag)).join('')},`);
  return `${size.width}${isAdjacent ? 'a' : ''}:${cells.join('')}`;
}

export const shownClues = (puzzle: Unequal): (string | null)[] =>
  puzzle.clues.map((clue) => (clue ? symbolsOf(puzzle)[clue - 1]! : null));

export default {
  parseId,
  printId,
  draw(puzzle, entered) {
    const cells = inCells({ ...puzzle, clues: shownClues(puzzle) }, entered).flat();
    const texts = new Map(cells.map((text, cell) => [latticeIndex(puzzle, centreOf(puzzle, cell)), text]));
    innerEdgesOf(puzzle).forEach(({ middle }, at) =>
      texts.set(latticeIndex(puzzle, middle), puzzle.links[at]!.replace(EMPTY, '')),
    );
    return rowsOf(latticeOf(puzzle))
      .slice(1, -1)
      .map((row) => row.slice(1, -1).map((index) => texts.get(index) ?? ''));
  },
  claims: /^\s*\d+a?(d[a-z])?:[\d,]*\d[URDL]+,/,
  readMove: savedDigits(symbolsOf),
} satisfies Notation<Unequal>;
