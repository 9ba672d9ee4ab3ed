import { badId, checkCellCount, columnsOf, patchesOf, splitId, stepsOrCells } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

export const NONE = 0;
/** The only mark: one tap selects a group, and a second removes it. */
export const SELECTED = 'o';

/** Groups of one colour are removed until the grid is clear. The ID is the position. */
export interface SameGame extends GridSize {
  colours: number[];
  colourCount: number;
  /** A group scores the square of its size less this. */
  scoring: number;
}

export function parseId(id: string): SameGame {
  const form = /c([2-9])(?:s([12]))?r?:(\d(?:,\d)*)/;
  const [size, count, scoring = 2, numbers] = splitId(id, form, 'A Same Game', '3x2c3s2:1,2,2,1,3,3');
  const colours = numbers!.split(',').map(Number);
  checkCellCount(colours.length, size);
  const highest = Math.max(...colours);
  if (highest > Number(count)) throw badId(`The game ID has colour ${highest}, but only ${count} colours.`);
  return { ...size, colours, colourCount: Number(count), scoring: Number(scoring) };
}

export const printId = ({ width, height, colourCount, scoring, colours }: SameGame): string =>
  `${width}x${height}c${colourCount}s${scoring}:${colours.join()}`;

/** Those that can be removed. */
export const groupsOf = (puzzle: SameGame): number[][] =>
  patchesOf(puzzle, puzzle.colours).filter((patch) => patch.length > 1 && puzzle.colours[patch[0]!] !== NONE);

/** What is left falls, and columns close up to the left. */
export function without(puzzle: SameGame, group: number[]): SameGame {
  const { width, height } = puzzle;
  const stacks = columnsOf(puzzle)
    .map((column) => column.filter((cell) => puzzle.colours[cell] !== NONE && !group.includes(cell)))
    .filter((stack) => stack.length > 0);
  const colours = puzzle.colours.map((_, cell) => {
    const from = stacks[cell % width]?.at(Math.floor(cell / width) - height);
    return from === undefined ? NONE : puzzle.colours[from]!;
  });
  return { ...puzzle, colours };
}

export default {
  parseId,
  printId,
  draw(puzzle, entered) {
    const colours = puzzle.colours.map((colour) => colour || null);
    return stepsOrCells(puzzle, colours, entered);
  },
  claims: /^\s*\d+x\d+c\ds\d/i,
} satisfies Notation<SameGame>;
