import { badId, cellName, centreOf, checkCellCount, DIRECTIONS, EMPTY, splitId, stepFrom } from '../kit/index.ts';
import type { GridSize } from '../kit/index.ts';
import { inCells, type Notation } from '../rules/notation.ts';
import { framed, outlooksFrom } from '../rules/parts/sides.ts';

export const [PLUS, MINUS, BLANK] = ['+', '-', 'x'];
/** A player's note that a domino is a magnet, one way round or the other. */
export const NOT_BLANK = 'm';
export const MARKS = [PLUS, MINUS, BLANK, NOT_BLANK];

/** Each domino is a magnet or a blank, and like poles are never neighbours. */
export interface Magnets extends GridSize {
  /** For each cell, the other half of its domino. A cell that is left over is its own. */
  partners: number[];
  /** From each outlook: the first half count plus poles, and the rest minus poles. */
  counts: (number | null)[];
}

/** A cell's letter says which half it is, in the order of `DIRECTIONS` to its partner. */
const HALVES = 'LTRB';
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz';

export const outlooksOf = outlooksFrom(['top', 'left', 'bottom', 'right']);

export function parseId(id: string): Magnets {
  const form = /(?:d[a-z])?s?:((?:[\da-z.]+,){4})([LRTB*,]+)/;
  const [size, around, text] = splitId(id, form, 'A Magnets', '3x2:101,11,110,11,LRTLRB');
  const sides = around!.split(',', 4);
  if (sides.some((side, at) => side.length !== (at % 2 ? size.height : size.width))) {
    throw badId(`The game ID must start with counts for ${size.width} columns and ${size.height} rows, twice over.`);
  }
  const halves = [...text!.replaceAll(',', '')];
  checkCellCount(halves.length, size);
  const partners = halves.map((half, cell) =>
    half === '*' ? cell : (stepFrom(size, cell, DIRECTIONS[HALVES.indexOf(half)]!) ?? -1),
  );
  const broken = partners.findIndex((partner, cell) => partners[partner] !== cell);
  if (broken >= 0) throw badId(`The domino at ${cellName(centreOf(size, broken))} has no other half.`);
  return {
    ...size,
    partners,
    counts: [...sides.join('')].map((count) => (count === EMPTY ? null : DIGITS.indexOf(count))),
  };
}

const halvesOf = ({ partners, ...size }: Magnets) =>
  partners.map((partner, cell) => HALVES[DIRECTIONS.findIndex((way) => stepFrom(size, cell, way) === partner)] ?? '*');

export function printId(magnets: Magnets): string {
  const { width, height } = magnets;
  const counts = magnets.counts.map((count) => (count === null ? EMPTY : DIGITS[count]));
  const sides = [width, height, width, height].map((length) => counts.splice(0, length).join(''));
  return `${width}x${height}:${sides.join()},${halvesOf(magnets).join('')}`;
}

export default {
  parseId,
  printId,
  draw(magnets, entered) {
    const clues = halvesOf(magnets).map((half) => '<^>v'[HALVES.indexOf(half)] ?? ' ');
    const rows = framed(inCells({ ...magnets, clues }, entered), outlooksOf(magnets), magnets.counts);
    [rows[0]![0], rows.at(-1)![magnets.width + 1]] = [PLUS, MINUS];
    return rows;
  },
  claims: /:([\da-z.]+,){4}[LRTB*]+\s*$/,
} satisfies Notation<Magnets>;
