import { Failure } from '../../contracts/failure.ts';
import type { Game } from '../../contracts/names.ts';
import { parseMatrix, printClicks } from '../../contracts/puzzles/unruly-matrix.ts';
import { fromRows, parseId, printId, type Unruly } from '../../contracts/puzzles/unruly.ts';
import type { Decision, GridSize, Puzzle } from '../../contracts/scene.ts';

export const looksLikeGameId = (text: string): boolean => /^\s*\d[0-9a-z]*:/.test(text);

const PARSERS: Record<Game, (text: string) => Puzzle & GridSize> = {
  unruly: (text) => describeUnruly(looksLikeGameId(text) ? parseId(text) : parseMatrix(text)),
};

const describeUnruly = (unruly: Unruly): Puzzle & GridSize => ({
  game: 'unruly',
  id: printId(unruly),
  width: unruly.width,
  height: unruly.height,
});

/** Reads a game ID, or a game's own text format. */
export function parsePuzzle(text: string, game: Game = 'unruly'): Puzzle & GridSize {
  if (!/^\s*-?\d/.test(text)) throw new Failure('bad-input', 'This is not a picture, a game ID or a matrix.');
  return PARSERS[game](text);
}

/** An Unruly solution as log-solve prints it. */
export function printLogSolve(size: GridSize, { solution, gestures }: Decision): string {
  const taps = Array<number>(size.width * size.height).fill(0);
  for (const { x, y } of gestures) taps[Math.floor(y) * size.width + Math.floor(x)]!++;
  return printClicks(fromRows(solution, size), size.width, taps);
}
