import { MAX_GRID_SIDE } from '../../../contracts/pictures/grid-size.ts';
import { badId, checkCellCount, columnsOf, EMPTY, inCells, matchId, rowsOf } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

export { EMPTY, toRows } from '../kit/index.ts';
export const BLACK = 'B';
export const WHITE = 'W';
export type Cell = typeof EMPTY | typeof BLACK | typeof WHITE;

/** The order in which taps take a cell round. */
export const TAP_CYCLE: readonly Cell[] = [EMPTY, BLACK, WHITE];

/** Every row and column is half black and half white, with no three alike in a run. */
export interface Unruly extends GridSize {
  /** A variant in which no two rows, and no two columns, are the same. */
  uniqueLines: boolean;
  /** In reading order. */
  givens: Cell[];
}

const LONGEST_SKIP = 25;

export function checkSize({ width, height }: GridSize): void {
  if ([width, height].some((side) => side < 2 || side > MAX_GRID_SIDE || side % 2 !== 0)) {
    throw badId(`An Unruly grid has even sides from 2 to ${MAX_GRID_SIDE}, but this one is ${width}x${height}.`);
  }
}

/**
 * Each letter skips empty cells (a none, b one, ...) and then gives a clue: white in lower case, black in
 * upper case. Z only skips. The last letter gives a clue just past the grid's end.
 */
export function parseId(id: string): Unruly {
  const form = /^(\d+)(?:x(\d+))?(u?)(?:d[a-z])?:([a-zA-Z]+)$/;
  const [across, down, unique, letters] = matchId(id, form, 'An Unruly', '8x8:AbCbajabBaeeEBAbgCBFb');
  const [width, height] = [Number(across), Number(down ?? across)];
  checkSize({ width, height });

  const givens = Array<Cell>(width * height).fill(EMPTY);
  let position = 0;
  for (const letter of letters!) {
    const skip = letter.toLowerCase().charCodeAt(0) - 'a'.charCodeAt(0);
    position += skip;
    if (skip === LONGEST_SKIP) continue;
    if (position < givens.length) givens[position] = letter === letter.toLowerCase() ? WHITE : BLACK;
    position++;
  }
  checkCellCount(position - 1, { width, height });
  return { width, height, uniqueLines: unique === 'u', givens };
}

export function printId({ width, height, uniqueLines, givens }: Unruly): string {
  let letters = '';
  let skip = 0;
  for (const cell of [...givens, WHITE]) {
    if (cell === EMPTY) {
      skip++;
      continue;
    }
    const run = 'z'.repeat(Math.floor(skip / LONGEST_SKIP)) + String.fromCharCode(97 + (skip % LONGEST_SKIP));
    letters += cell === BLACK ? run.toUpperCase() : run;
    skip = 0;
  }
  return `${width}x${height}${uniqueLines ? 'u' : ''}:${letters}`;
}

export interface Line {
  name: string;
  direction: 'row' | 'column';
  indices: number[];
}

export const linesOf = (size: GridSize): Line[] => [
  ...rowsOf(size).map((indices, y): Line => ({ name: `row ${y + 1}`, direction: 'row', indices })),
  ...columnsOf(size).map((indices, x): Line => ({ name: `column ${x + 1}`, direction: 'column', indices })),
];

/** Names the first rule that the cells already break, such as "row 2 has three black cells together". */
export function brokenRule(puzzle: Omit<Unruly, 'givens'>, cells: readonly Cell[]): string | undefined {
  const fullLines = new Map<string, string>();
  for (const { name, direction, indices } of linesOf(puzzle)) {
    const text = indices.map((index) => cells[index]).join('');
    for (const [cell, colour] of [[BLACK, 'black'] as const, [WHITE, 'white'] as const]) {
      if (text.includes(cell.repeat(3))) return `${name} has three ${colour} cells together`;
      if (text.split(cell).length - 1 > text.length / 2) return `${name} is more than half ${colour}`;
    }
    if (!puzzle.uniqueLines || text.includes(EMPTY)) continue;
    const twin = fullLines.get(direction + text);
    if (twin) return `${name} is the same as ${twin}`;
    fullLines.set(direction + text, name);
  }
  return undefined;
}

export default {
  parseId,
  printId,
  draw: (puzzle, entered) => inCells({ ...puzzle, clues: puzzle.givens }, entered),
  claims: /:[a-z]+\s*$/i,
} satisfies Notation<Unruly>;
