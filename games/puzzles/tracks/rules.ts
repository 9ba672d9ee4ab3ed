import { badId, EMPTY, LINE, parseRuns, printRuns, rowsOf, splitCounts, splitId } from '../kit/index.ts';
import type { Edge, GridSize, Notation } from '../kit/index.ts';
import { DOWN, drawArms, RIGHT, SIDES, turned } from '../rules/parts/arms.ts';

/** A player's note on a cell that the track passes through it. Lines are on edges, and crosses on either. */
export const SHADED = 'o';
/** Each has two arms. */
export const PIECES = [...'3569AC'];

/** One track runs from the left border to the lower one, through so many cells of each column and row. */
export interface Tracks extends GridSize {
  /** The arms of the given pieces, in reading order; 0 for none. */
  pieces: number[];
  /** The columns', then the rows'. */
  counts: number[];
  entryRow: number;
  exitColumn: number;
}

export function parseId(id: string): Tracks {
  const form = /(?:d[a-z])?o?:([a-z\dA-F]+),([S\d,]+)/;
  const [size, cells, numbers] = splitId(id, form, 'A Tracks', '4x4:h6e9a,3,2,S2,3,2,4,S2,2');
  const pieces = parseRuns(cells!, size, /[\dA-F]/);
  if (pieces.some((piece) => piece && !PIECES.includes(piece))) throw badId(`A piece is one of ${PIECES.join('')}.`);
  const counts = splitCounts(numbers!, size, /^S?\d\d?$/);
  const [exitColumn = Infinity, entry = -1, ...more] = counts.flatMap((count, at) => (count[0] === 'S' ? [at] : []));
  if (exitColumn >= size.width || entry < size.width || more.length > 0)
    throw badId("One column's count and one row's must begin with S, for the ends of the track.");
  return {
    ...size,
    pieces: pieces.map((piece) => parseInt(piece ?? '0', 16)),
    counts: counts.map((count) => Number(count.replace('S', ''))),
    entryRow: entry - size.width,
    exitColumn,
  };
}

export const pieceName = (arms: number): string => (arms ? arms.toString(16).toUpperCase() : EMPTY);

export function printId({ width, height, pieces, counts, entryRow, exitColumn }: Tracks): string {
  const numbers = counts.map((count, at) => (at === exitColumn || at === width + entryRow ? `S${count}` : count));
  return `${width}x${height}:${[printRuns(pieces.map((arms) => (arms ? pieceName(arms) : null))), ...numbers].join()}`;
}

/** Whether a given piece has a rail across this inner edge; undefined where none is beside it, so that a player decides. */
export function givenAcross({ pieces }: Pick<Tracks, 'pieces'>, { middle, cells }: Edge): boolean | undefined {
  const [first, second] = [pieces[cells[0]!]!, pieces[cells[1]!]!];
  if (first === 0 && second === 0) return undefined;
  const onward = Number.isInteger(middle[0]) ? RIGHT : DOWN;
  return ((first | turned(second, 2)) & onward) !== 0;
}

export default {
  parseId,
  printId,
  draw(puzzle, entered) {
    const { width, pieces, counts, entryRow, exitColumn } = puzzle;
    const laidAt = (x: number, y: number) =>
      SIDES.reduce(
        (arms, { bit, step }) => arms | (entered?.[2 * y + 1 + step[1]]?.[2 * x + 1 + step[0]] === LINE ? bit : 0),
        0,
      );
    const rows = rowsOf(puzzle).map((row, y) => [
      y === entryRow ? 'A' : '',
      ...row.map((cell, x) => drawArms(pieces[cell] || laidAt(x, y))),
      String(counts[width + y]),
    ]);
    return [['', ...counts.slice(0, width).map(String)], ...rows, [...Array<string>(exitColumn + 1).fill(''), 'B']];
  },
  claims: /,S\d/,
} satisfies Notation<Tracks>;
