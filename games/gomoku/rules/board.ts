export const RULES = ['freestyle', 'standard', 'renju'] as const;
export type Rule = (typeof RULES)[number];

export const MIN_SIZE = 5;
export const MAX_SIZE = 22;
export const DEFAULT_SIZE = 15;

/** A point that is read with less confidence than this is in doubt. */
export const SURE = 0.7;

export const COLOURS = ['black', 'white'] as const;
export type Colour = (typeof COLOURS)[number];
export const opponentOf = (colour: Colour): Colour => (colour === 'black' ? 'white' : 'black');

/** Counted from 0, from the bottom left. */
export interface Point {
  column: number;
  row: number;
}

export interface Stone extends Point {
  colour: Colour;
}

export interface Board {
  readonly size: number;
  /** By rows, from the bottom. */
  readonly cells: readonly (Colour | 'empty')[];
}

export type Direction = readonly [columns: number, rows: number];
export const DIRECTIONS: readonly Direction[] = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

export const samePoint = (a: Point, b: Point): boolean => a.column === b.column && a.row === b.row;

export const POINT_PATTERN = /^[a-zA-Z][1-9]\d?$/;

export const printPoint = ({ column, row }: Point): string => `${String.fromCharCode(97 + column)}${row + 1}`;

export const emptyBoard = (size: number): Board => ({ size, cells: Array<'empty'>(size * size).fill('empty') });

export function contentAt({ size, cells }: Board, { column, row }: Point): Colour | 'empty' | 'outside' {
  return column >= 0 && column < size ? (cells[row * size + column] ?? 'outside') : 'outside';
}

export const withStone = ({ size, cells }: Board, { column, row }: Point, colour: Colour): Board => ({
  size,
  cells: cells.with(row * size + column, colour),
});

export const emptyPoints = ({ size, cells }: Board): Point[] =>
  cells.flatMap((cell, at) => (cell === 'empty' ? { column: at % size, row: Math.floor(at / size) } : []));

export const along = ({ column, row }: Point, [columns, rows]: Direction, steps: number): Point => ({
  column: column + steps * columns,
  row: row + steps * rows,
});

/** The unbroken row that a stone on `point` is, or would be, part of, and the points just past its two ends. */
export function runThrough(board: Board, point: Point, colour: Colour, direction: Direction) {
  let [back, forth] = [-1, 1];
  while (contentAt(board, along(point, direction, back)) === colour) back--;
  while (contentAt(board, along(point, direction, forth)) === colour) forth++;
  return { length: forth - back - 1, ends: [along(point, direction, back), along(point, direction, forth)] };
}

export const runLengths = (board: Board, point: Point, colour: Colour): number[] =>
  DIRECTIONS.map((direction) => runThrough(board, point, colour, direction).length);
