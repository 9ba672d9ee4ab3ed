import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { DOWN, drawArms, RIGHT, turned } from '../rules/arms.ts';
import { type Edge, latticeIndex } from '../rules/edges.ts';
import { badId, centreOf, EMPTY, matchId, parseSize } from '../rules/grid.ts';
import { type Notation, onLattice } from '../rules/notation.ts';
import { parseRuns, printRuns } from '../rules/runs.ts';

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
  const form = /^(\d+)(?:x(\d+))?(?:d[a-z])?o?:([a-z\dA-F]+),([S\d,]+)$/;
  const [width, height, cells, numbers] = matchId(id, form, 'A Tracks', '4x4:d5h9b,3,S3,3,2,2,S3,3,3');
  const size = parseSize(width, height);
  const pieces = parseRuns(cells!, size, /[\dA-F]/);
  if (pieces.some((piece) => piece && !PIECES.includes(piece))) throw badId(`A piece is one of ${PIECES.join('')}.`);
  const counts = numbers!.split(',');
  if (counts.length !== size.width + size.height || counts.some((count) => !/^S?\d\d?$/.test(count)))
    throw badId(`The game ID must end with ${size.width + size.height} counts: the columns', then the rows'.`);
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
    const { width, height, pieces, counts, entryRow, exitColumn } = puzzle;
    const clues = new Map([
      ...pieces.flatMap((arms, cell) =>
        arms ? [[latticeIndex(puzzle, centreOf(puzzle, cell)), drawArms(arms)] as const] : [],
      ),
      ...counts.map(
        (count, at) =>
          [latticeIndex(puzzle, at < width ? [at + 0.5, 0] : [width, at - width + 0.5]), `${count}`] as const,
      ),
      [latticeIndex(puzzle, [0, entryRow + 0.5]), 'A'],
      [latticeIndex(puzzle, [exitColumn + 0.5, height]), 'B'],
    ]);
    return onLattice(puzzle, clues, '|-', entered);
  },
  claims: /,S\d/,
} satisfies Notation<Tracks>;
