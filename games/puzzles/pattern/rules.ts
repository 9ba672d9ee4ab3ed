import { badId, BLACK, cellsOf, checkCellCount, EMPTY, inCells, range, splitId, WHITE } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';

/** Each row and column lists its runs of black cells, in order. */
export interface Pattern extends GridSize {
  /** Of the columns, and then of the rows. */
  runs: number[][];
  /** Cells that are filled in from the start, as the ID spells them. The app deals none. */
  givens?: string;
}

/** The cells that a line's runs take, with a gap between each two. */
export const roomFor = (runs: number[]): number => runs.reduce((sum, run) => sum + run + 1, -1);

export function parseId(id: string): Pattern {
  const form = /:([\d.]*\/[\d./]*)(?:,([a-zA-Z]+))?/;
  const [size, lines, givens] = splitId(id, form, 'A Pattern', '3x2:2/1/2/1.1/3');
  const runs = lines!.split('/').map((line) => (line ? line.split('.').map(Number) : []));
  if (runs.length !== size.width + size.height) {
    throw badId(`The game ID must list the runs of ${size.width + size.height} lines: the columns, then the rows.`);
  }
  runs.forEach((line, at) => {
    const [name, room] =
      at < size.width ? [`Column ${at + 1}`, size.height] : [`Row ${at - size.width + 1}`, size.width];
    if (line.includes(0)) throw badId(`${name} has a run of no cells.`);
    if (roomFor(line) > room) throw badId(`${name} has more runs than fit in its ${room} cells.`);
  });
  checkCellCount(givenCells({ ...size, runs, givens }).length, size);
  return { ...size, runs, givens };
}

/** Each letter is a gap (a none, y 24) and then a cell, black if it is a capital; z is 25 and no cell. */
export function givenCells({ givens, ...size }: Pattern): string[] {
  if (!givens) return cellsOf(size).map(() => EMPTY);
  const cells = [...givens].flatMap((letter) => {
    const gap = Array<string>(parseInt(letter, 36) - 10).fill(EMPTY);
    return gap.length === 25 ? gap : [...gap, letter < 'a' ? BLACK : WHITE];
  });
  // The last letter may stand for the end of the grid.
  return cells.length === size.width * size.height + 1 && cells.at(-1) !== EMPTY ? cells.slice(0, -1) : cells;
}

export const printId = ({ width, height, runs, givens }: Pattern): string =>
  `${width}x${height}:${runs.map((line) => line.join('.')).join('/')}${givens ? `,${givens}` : ''}`;

export default {
  parseId,
  printId,
  draw(puzzle, entered) {
    const [columns, rows] = [puzzle.runs.slice(0, puzzle.width), puzzle.runs.slice(puzzle.width)];
    const [above, beside] = [columns, rows].map((lines) =>
      range(Math.max(...lines.map((line) => line.length))).reverse(),
    );
    const fromEnd = (line: number[], back: number) => String(line.at(-1 - back) ?? '');
    const cells = inCells(
      { ...puzzle, clues: givenCells(puzzle) },
      entered?.map((row) => row.replaceAll(WHITE, '·')),
    );
    return [
      ...above!.map((back) => [...beside!.map(() => ''), ...columns.map((line) => fromEnd(line, back))]),
      ...rows.map((line, y) => [...beside!.map((back) => fromEnd(line, back)), ...cells[y]!]),
    ];
  },
} satisfies Notation<Pattern>;
