import { badId, cellsOf, type GridSize, inCells, type Notation, splitId } from '../kit/index.ts';

export const DARK = '#';

/** Every square is to be light. There are no marks: the ID is the position, and changes with each tap. */
export interface Flip extends GridSize {
  /** For each square, those that a tap on it flips. */
  flips: number[][];
  dark: boolean[];
}

function parseBits(hex: string, count: number, what: string): boolean[] {
  const needed = Math.ceil(count / 4);
  if (hex.length !== needed) throw badId(`The game ID gives ${what} in ${hex.length} digits, but needs ${needed}.`);
  return Array.from({ length: count }, (_, bit) => (parseInt(hex[bit >> 2]!, 16) & (8 >> (bit % 4))) !== 0);
}

const printBits = (bits: boolean[]): string =>
  bits
    .map(Number)
    .join('')
    .replace(/.{1,4}/g, (four) => parseInt(four.padEnd(4, '0'), 2).toString(16));

export function parseId(id: string): Flip {
  const form = /[cr]?:([\da-f]+),([\da-f]+)/i;
  const [size, rule, squares] = splitId(id, form, 'A Flip', '2x2:edb7,6');
  const cells = cellsOf(size);
  const matrix = parseBits(rule!, cells.length ** 2, 'what each tap flips');
  const flips = cells.map((tapped) => cells.filter((cell) => matrix[tapped * cells.length + cell]));
  return { ...size, flips, dark: parseBits(squares!, cells.length, 'the squares') };
}

export function printId({ width, height, flips, dark }: Flip): string {
  const matrix = flips.flatMap((flipped) => dark.map((_, cell) => flipped.includes(cell)));
  return `${width}x${height}:${printBits(matrix)},${printBits(dark)}`;
}

export const afterTap = (puzzle: Flip, tapped: number): Flip => ({
  ...puzzle,
  dark: puzzle.dark.map((isDark, cell) => isDark !== puzzle.flips[tapped]!.includes(cell)),
});

export default {
  parseId,
  printId,
  draw: (puzzle, entered) =>
    inCells({ ...puzzle, clues: puzzle.dark.map((isDark) => (isDark ? DARK : null)) }, entered),
} satisfies Notation<Flip>;
