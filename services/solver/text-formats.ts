import { Failure } from '../../contracts/failure.ts';
import type { PuzzleName } from '../../contracts/names.ts';
import { describeId } from '../../contracts/puzzles/notations.ts';
import { parseMatrix, printClicks, printMatrix } from '../../contracts/puzzles/unruly-matrix.ts';
import { fromRows, parseId, printId, toRows, type Unruly } from '../../contracts/puzzles/unruly.ts';
import { type Decision, type GridSize, isPress, type Puzzle } from '../../contracts/scene.ts';

export const looksLikeGameId = (text: string): boolean => /^\s*\d[0-9a-z]*:/.test(text);

interface Notation {
  parse(text: string): Puzzle & GridSize;
  clueRows(id: string): string[];
}

const NOTATIONS: Partial<Record<PuzzleName, Notation>> = {
  unruly: {
    parse: (text) => describeUnruly(looksLikeGameId(text) ? parseId(text) : parseMatrix(text)),
    clueRows(id) {
      const { givens, width } = parseId(id);
      return toRows(givens, width);
    },
  },
};

const describeUnruly = (unruly: Unruly): Puzzle & GridSize => ({
  game: 'unruly',
  id: printId(unruly),
  width: unruly.width,
  height: unruly.height,
});

/** Reads a game ID, or a game's own text format. */
export function parsePuzzle(text: string, game: PuzzleName = 'unruly'): Puzzle & GridSize {
  if (!/^\s*-?\d/.test(text)) throw new Failure('bad-input', 'This is not a picture, a game ID or a matrix.');
  return NOTATIONS[game]?.parse(text) ?? { game, ...describeId(game, text) };
}

export const clueRows = ({ game, id }: Puzzle): string[] => NOTATIONS[game]?.clueRows(id) ?? [];

export const printLogSolveInput = ({ id }: Puzzle): string => printMatrix(parseId(id));

/** An Unruly solution as log-solve prints it. */
export function printLogSolve(size: GridSize, { solution, gestures }: Decision): string {
  const taps = Array<number>(size.width * size.height).fill(0);
  for (const { x, y } of gestures.filter(isPress)) taps[Math.floor(y) * size.width + Math.floor(x)]!++;
  return printClicks(fromRows(solution, size), size.width, taps);
}
