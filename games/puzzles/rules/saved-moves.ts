// How the app's saved games write a player's moves, in the puzzles where each move sets cells.
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { symbolOf } from './digits.ts';
import { EMPTY } from './grid.ts';

/** The cells that a move sets, and to what. Undefined for a move that is not understood. */
export type MoveReader<Parsed = GridSize> = (
  move: string,
  puzzle: Parsed,
) => [x: number, y: number, mark: string][] | undefined;

/** R enters a digit or, with 0, removes it. The other letters make pencil marks, or grey a clue out. */
export const savedDigits =
  (symbolsOf?: (size: GridSize) => string[]): MoveReader =>
  (move, size) => {
    if (/^(M|P\d+,\d+,[1-9]\d*|[DF][-\d,]+)$/.test(move)) return [];
    const [x, y, digit] = /^R(\d+),(\d+),(\d+)$/.exec(move)?.slice(1).map(Number) ?? [];
    if (digit === undefined || digit > size.width) return undefined;
    return [[x!, y!, digit === 0 ? EMPTY : (symbolsOf?.(size)[digit - 1] ?? symbolOf(digit))]];
  };

/** Such as `T3,4;B0,1`: each part has a letter that stands for a mark, a column and a row. */
export const savedMarks =
  (marks: Record<string, string>): MoveReader =>
  (move) => {
    const parts = move.split(';').map((part) => /^(.)(\d+),(\d+)$/.exec(part));
    if (!parts.every((part) => part && marks[part[1]!])) return undefined;
    return parts.map((part) => [Number(part![2]), Number(part![3]), marks[part![1]!]!]);
  };
