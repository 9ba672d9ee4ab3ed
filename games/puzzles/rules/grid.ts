import { Failure } from '../../../contracts/messages/failure.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { type GridSize, MAX_GRID_SIDE } from '../../../contracts/pictures/grid-size.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { MAX_ID_LENGTH } from '../schemas/scene.ts';

/** In every game's marks: a player has entered nothing here. */
export const EMPTY = '.';

export const badId = (message: string): Failure => new Failure('bad-input', message);

export const noSolution = (why: string): Failure => new Failure('no-solution', `The puzzle has no solution: ${why}.`);

export const looksLikeGameId = (text: string): boolean => /^\s*[a-z]?\d[0-9a-z.]*[ \t]*:/i.test(text);

/** Letter case has a meaning only after the colon, and spaces beside a colon or a comma have none. */
const tidied = (id: string) =>
  id
    .split(/([:,])/)
    .map((part, at) => (at === 0 ? part.toLowerCase() : part).trim())
    .join('');

/** Splits a game ID by a pattern, or says what one looks like. `game` is its title with "A" or "An". */
export function matchId(id: string, pattern: RegExp, game: string, example: string): (string | undefined)[] {
  if (id.length > MAX_ID_LENGTH) throw new Failure('too-large', `A game ID has at most ${MAX_ID_LENGTH} characters.`);
  const match = pattern.exec(tidied(id));
  if (!match) throw badId(`${game} game ID looks like ${example}, and this does not.`);
  return match.slice(1);
}

/** An ID that gives one side means a square. */
export function parseSize(across: string | undefined, down: string | undefined, longest = MAX_GRID_SIDE): GridSize {
  const [width, height] = [Number(across), Number(down ?? across)];
  if (Math.min(width, height) < 2 || Math.max(width, height) > longest) {
    throw badId(`A grid's sides are from 2 to ${longest}, but this one is ${width}x${height}.`);
  }
  return { width, height };
}

/** The same as `matchId` for an ID that begins with its grid's size, as most do. `rest` matches all after that. */
export function splitId(id: string, rest: RegExp, game: string, example: string, longest?: number) {
  const form = new RegExp(String.raw`^(\d+)(?:x(\d+))?${rest.source}$`, rest.flags);
  const [across, down, ...parts] = matchId(id, form, game, example);
  return [parseSize(across, down, longest), ...parts] as const;
}

/** `game` is the puzzle's title. */
export function checkClues(clues: readonly (number | null)[], most: number, game: string): void {
  const wrong = clues.find((clue) => clue !== null && (clue < 1 || clue > most));
  if (wrong !== undefined) throw badId(`A clue of this ${game} grid is from 1 to ${most}, but one is ${wrong}.`);
}

export function checkCellCount(described: number, { width, height }: GridSize): void {
  if (described === width * height) return;
  throw badId(`The game ID describes ${described} cells, but a ${width}x${height} grid has ${width * height}.`);
}

export const toRows = (cells: readonly string[], width: number): string[] =>
  range(cells.length / width).map((row) => cells.slice(row * width, (row + 1) * width).join(''));

/** A player's marks in reading order; without rows, an untouched grid. */
export function parseMarks<Mark extends string>(
  rows: readonly string[] | undefined,
  { width, height }: GridSize,
  letters: readonly Mark[],
): Mark[] {
  const marks = [...(rows?.join('') ?? EMPTY.repeat(width * height))] as Mark[];
  const fits = !rows || (rows.length === height && rows.every((row) => row.length === width));
  if (fits && marks.every((mark) => letters.includes(mark))) return marks;
  throw new Failure('bad-input', `Expected marks in ${height} rows of ${width}, each one of "${letters.join('')}".`);
}

/** Cells are numbered in reading order, from 0. */
export const cellsOf = ({ width, height }: GridSize): number[] => range(width * height);

/** What a list by cell holds for some of the cells. */
export const pick = <Item>(items: readonly Item[], cells: readonly number[]): Item[] =>
  cells.map((cell) => items[cell]!);

export const centreOf = ({ width }: GridSize, cell: number): Point => [
  (cell % width) + 0.5,
  Math.floor(cell / width) + 0.5,
];

/** Undefined outside the grid. */
export const cellAt = ({ width, height }: GridSize, [x, y]: Point): number | undefined =>
  x < 0 || y < 0 || x >= width || y >= height ? undefined : Math.floor(y) * width + Math.floor(x);

export const cellName = ([x, y]: Point): string => `row ${Math.floor(y) + 1}, column ${Math.floor(x) + 1}`;

/** Of a cell, or of a clue beside the grid. */
export function clueName({ width, height }: GridSize, [x, y]: Point): string {
  if (x < 0) return `a clue left of row ${y + 1}`;
  if (y < 0) return `a clue above column ${x + 1}`;
  return x >= width ? `the count of row ${y + 1}` : y >= height ? `the count of column ${x + 1}` : cellName([x, y]);
}

/** Clockwise from the right, so that opposite directions lie two apart. */
export const DIRECTIONS: readonly Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** With the diagonals, clockwise from straight up. */
export const COMPASS: readonly Point[] = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

export function stepFrom({ width, height }: GridSize, cell: number, step: Point): number | undefined {
  const x = (cell % width) + step[0];
  const y = Math.floor(cell / width) + step[1];
  return x < 0 || y < 0 || x >= width || y >= height ? undefined : y * width + x;
}

export const neighboursOf = (size: GridSize, cell: number): number[] =>
  DIRECTIONS.map((direction) => stepFrom(size, cell, direction)).filter((next) => next !== undefined);

/** The cells from here to the border, nearest first, without this one. */
export function rayFrom(size: GridSize, cell: number, direction: Point): number[] {
  const ray: number[] = [];
  for (let at = stepFrom(size, cell, direction); at !== undefined; at = stepFrom(size, at, direction)) ray.push(at);
  return ray;
}

export const rowsOf = ({ width, height }: GridSize): number[][] => range(height).map((y) => range(width, y * width));

export const columnsOf = ({ width, height }: GridSize): number[][] =>
  range(width).map((x) => range(height).map((y) => y * width + x));
