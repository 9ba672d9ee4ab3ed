import { badId, cellsOf, checkCellCount, DIRECTIONS, rayFrom, splitId, stepsOrCells } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

export const [PEG, HOLE, OFF_BOARD] = ['P', 'H', 'O'];

/** A peg jumps over another, which is removed, until one is left. The ID is the position. */
export interface Pegs extends GridSize {
  cells: string[];
}

export type Jump = [from: number, over: number, to: number];

export function parseId(id: string): Pegs {
  const form = /(?:cross|octagon|random)?:([PHO]+)/;
  const [size, letters] = splitId(id, form, 'A Pegs', '4x2:PPHPOOOO');
  checkCellCount(letters!.length, size);
  if (!letters!.includes(PEG)) throw badId('The game ID has no peg.');
  return { ...size, cells: [...letters!] };
}

export const printId = ({ width, height, cells }: Pegs): string => `${width}x${height}:${cells.join('')}`;

/** All that the board has room for, whatever lies on it. */
export const jumpsOn = (puzzle: Pegs): Jump[] =>
  cellsOf(puzzle)
    .flatMap((from) => DIRECTIONS.map((direction) => [from, ...rayFrom(puzzle, from, direction).slice(0, 2)]))
    .filter((line): line is Jump => line.length === 3 && line.every((cell) => puzzle.cells[cell] !== OFF_BOARD));

export const canJump = ({ cells }: Pegs, [from, over, to]: Jump): boolean =>
  cells[from] === PEG && cells[over] === PEG && cells[to] === HOLE;

export const afterJump = (puzzle: Pegs, [from, over, to]: Jump): Pegs => ({
  ...puzzle,
  cells: puzzle.cells.with(from, HOLE).with(over, HOLE).with(to, PEG),
});

export default {
  parseId,
  printId,
  draw(puzzle, entered) {
    const clues = puzzle.cells.map((cell) => ({ [PEG]: 'o', [OFF_BOARD]: ' ' })[cell] ?? null);
    return stepsOrCells(puzzle, clues, entered);
  },
  claims: /:\s*[PHO]{9,}\s*$/,
} satisfies Notation<Pegs>;
