import { badId, checkCellCount, COMPASS, EMPTY, rayFrom, rowsOf, splitId } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

/** Clockwise from straight up. */
export const ARROWS = [...'abcdefgh'];

/** The cells are numbered from 1, so that each one's arrow points at the next, however far. */
export interface Signpost extends GridSize {
  /** Both in reading order. */
  arrows: string[];
  numbers: (number | null)[];
}

export const aheadOf = (puzzle: Signpost, cell: number): number[] =>
  rayFrom(puzzle, cell, COMPASS[ARROWS.indexOf(puzzle.arrows[cell]!)]!);

export function parseId(id: string): Signpost {
  const form = /c?:([\da-h]*[a-h])/;
  const [size, description] = splitId(id, form, 'A Signpost', '5x5:1e7egffedeehehhegcccf9abbag25a');
  const cells = description!.match(/\d*[a-h]/g)!;
  checkCellCount(cells.length, size);
  const numbers = cells.map((cell) => parseInt(cell) || null);
  if (numbers.some((number) => number! > cells.length)) throw badId(`No number can be above ${cells.length}.`);
  return { ...size, arrows: cells.map((cell) => cell.at(-1)!), numbers };
}

export const printId = ({ width, height, arrows, numbers }: Signpost): string =>
  `${width}x${height}:${arrows.map((arrow, cell) => `${numbers[cell] ?? ''}${arrow}`).join('')}`;

/** A player's links show as labels: numbers where they reach a clue, and otherwise a, a+1, a+2, or b, b+1 and so on. */
export const LABEL = /^(-?\d{1,4}|[a-z]{1,2}(\+\d{1,3})?)$/;

export function labelAfter(label: string): string {
  const [chain, place = 0] = label.split('+');
  return /^[a-z]/.test(label) ? `${chain}+${Number(place) + 1}` : String(Number(label) + 1);
}

/** Marks and solutions are rows of labels, with spaces between them. */
export const printLabels = (size: GridSize, labels: string[]): string[] =>
  rowsOf(size).map((row) => row.map((cell) => labels[cell]).join(' '));

/** What each cell shows, its clue included. */
export function parseLabels({ width, height, numbers }: Signpost, rows?: string[]): string[] {
  const labels = rows?.map((row) => row.trim().split(/\s+/));
  const fits = (row: string[]) => row.length === width && row.every((label) => label === EMPTY || LABEL.test(label));
  if (labels && (labels.length !== height || !labels.every(fits)))
    throw badId(`Expected marks in ${height} rows of ${width} labels, such as "7 . a a+1".`);
  const entered = labels?.flat();
  return numbers.map((number, cell) => String(number ?? entered?.[cell] ?? EMPTY));
}

export default {
  parseId,
  printId,
  draw(puzzle, entered) {
    const labels = parseLabels(puzzle, entered);
    const isLast = (cell: number) => puzzle.numbers[cell] === labels.length;
    const arrowOf = (cell: number) => (isLast(cell) ? '*' : '↑↗→↘↓↙←↖'[ARROWS.indexOf(puzzle.arrows[cell]!)]);
    return rowsOf(puzzle).map((row) => row.map((cell) => labels[cell]!.replace(EMPTY, '') + arrowOf(cell)));
  },
} satisfies Notation<Signpost>;
