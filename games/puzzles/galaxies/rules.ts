import { badId, type GridSize, latticeIndex, type Notation, onLattice, splitId } from '../kit/index.ts';

/** In grid units, so a multiple of a half: on a cell's centre, an edge or a corner. The colour has no part in the rules. */
export interface Dot {
  x: number;
  y: number;
  black?: boolean;
}

/** Lines cut the grid into regions, each with one dot, about which it is the same after half a turn. */
export interface Galaxies extends GridSize {
  dots: Dot[];
}

const LONGEST_SKIP = 25;

/** The half cells inside the border are numbered in reading order. */
export const positionOf = ({ width }: GridSize, { x, y }: Dot): number => (2 * y - 1) * (2 * width - 1) + 2 * x - 1;

export function dotAt({ width }: GridSize, position: number): Dot {
  const across = 2 * width - 1;
  return { x: ((position % across) + 1) / 2, y: (Math.floor(position / across) + 1) / 2 };
}

/** Over the half cells inside the border, each letter skips some (a none) and gives a dot, black in upper case. Z only skips. */
export function parseId(id: string): Galaxies {
  const form = /(?:d[a-z])?:([a-zA-Y]+)/;
  const [size, letters] = splitId(id, form, 'A Galaxies', '7x7:lodghogzkjgzgfj');
  const dots: Dot[] = [];
  let position = 0;
  for (const letter of letters!) {
    position += letter.toLowerCase().charCodeAt(0) - 'a'.charCodeAt(0);
    if (letter === 'z') continue;
    const dot = dotAt(size, position);
    if (dot.y >= size.height) throw badId(`The game ID has a dot outside the ${size.width}x${size.height} grid.`);
    dots.push(letter < 'a' ? { ...dot, black: true } : dot);
    position++;
  }
  return { ...size, dots };
}

export function printId({ dots, ...size }: Galaxies): string {
  let [letters, next] = ['', 0];
  for (const dot of dots.toSorted((a, b) => positionOf(size, a) - positionOf(size, b))) {
    const skip = positionOf(size, dot) - next;
    const letter = String.fromCharCode((dot.black ? 'A' : 'a').charCodeAt(0) + (skip % LONGEST_SKIP));
    letters += 'z'.repeat(Math.floor(skip / LONGEST_SKIP)) + letter;
    next += skip + 1;
  }
  return `${size.width}x${size.height}:${letters || 'z'}`;
}

export default {
  parseId,
  printId,
  draw: ({ dots, ...size }, entered) =>
    onLattice(size, new Map(dots.map(({ x, y }) => [latticeIndex(size, [x, y]), 'O'])), '-|', entered),
  isLoose: true,
} satisfies Notation<Galaxies>;
