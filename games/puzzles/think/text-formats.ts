import { Failure, isFailure, messageOf } from '../../../contracts/messages/failure.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { timeLimit } from '../../../lib/work/time-limit.ts';
import { parseSize } from '../rules/grid.ts';
import { describeId } from '../rules/notations.ts';
import { type PuzzleName, puzzleNames } from '../schemas/names.ts';
import { type Decision, isPress, type Puzzle } from '../schemas/scene.ts';
import { drawPuzzle } from '../show/terminal/drawing.ts';
import { parseMatrix, printClicks, printMatrix } from '../unruly/matrix.ts';
import { fromRows, parseId, printId } from '../unruly/rules.ts';
import { checkRules } from './solve.ts';

const RECOGNITION_MS = 1000;

export const looksLikeGameId = (text: string): boolean => /^\s*\d[0-9a-z]*[ \t]*:/i.test(text);

/** Reads a game ID, or Unruly's matrix. `checkTime` can end the search for an unnamed ID's game. */
export function parsePuzzle(text: string, named?: PuzzleName, checkTime?: () => void): Puzzle & GridSize {
  if (!/^\s*["-]?\d/.test(text)) throw new Failure('bad-input', 'This is not a picture, a game ID or a matrix.');
  if (!looksLikeGameId(text) && (named ?? 'unruly') === 'unruly') return parsePuzzle(printId(parseMatrix(text)));
  const game = named ?? recognise(text, checkTime);
  return { game, ...describeId(game, text) };
}

/** By the ID's form and, where that leaves a doubt, by whose rules it has just one solution. */
function recognise(id: string, checkTime?: () => void): PuzzleName {
  const faults = new Map(puzzleNames().map((game) => [game, faultOf(() => describeId(game, id))]));
  const fitting = puzzleNames().filter((game) => !faults.get(game));
  if (fitting.includes('unruly')) return 'unruly';
  // Nearly any string of letters has the form of Galaxies.
  if (fitting.length === 1 && fitting[0] !== 'galaxies') return fitting[0]!;
  const solvable = fitting.filter((game) => {
    const checkTrial = timeLimit(RECOGNITION_MS);
    const checkBoth = () => {
      checkTime?.();
      checkTrial();
    };
    return !faultOf(() => checkRules({ game, id }, checkBoth));
  });
  if (solvable.length === 0) checkTime?.();
  if (solvable.length === 1) return solvable[0]!;

  const plain = [...faults.values()].find((fault) => isFailure(fault, 'unsupported', 'too-large'));
  if (plain) throw plain;
  // A size that no game has is the fault, whichever was meant.
  const [, across, down] = /^\s*(\d+)(?:x(\d+))?/i.exec(id) ?? [];
  if (fitting.length === 0) parseSize(across, down);
  const doubt =
    fitting.length > 1
      ? `This game ID could be of ${fitting.join(' or ')}.`
      : /:[a-z]+\s*$/i.test(id)
        ? `As Unruly: ${messageOf(faults.get('unruly'))}`
        : 'This is no whole game ID of a supported puzzle.';
  throw new Failure('bad-input', `${doubt} Name the game with --game.`);
}

function faultOf(attempt: () => unknown): Failure | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

/** For a terminal: the clues, and over them a solution or a player's marks. */
export function showPuzzle(puzzle: Puzzle, entered?: string[]): string {
  const rows = drawPuzzle(puzzle, entered);
  const widest = rows.flat().reduce((most, text) => Math.max(most, text.length), 0);
  return rows.map((row) => `  ${row.map((text) => text.padStart(widest)).join(' ')}`.trimEnd()).join('\n');
}

function requireUnruly({ game = 'unruly' }: Partial<Puzzle>): void {
  if (game !== 'unruly') throw new Failure('bad-input', `--format log-solve is for Unruly, and this is ${game}.`);
}

export function printLogSolveInput(puzzle: Puzzle): string {
  requireUnruly(puzzle);
  return printMatrix(parseId(puzzle.id));
}

/** An Unruly solution as log-solve prints it. */
export function printLogSolve(size: GridSize & Partial<Puzzle>, { solution, gestures }: Decision): string {
  requireUnruly(size);
  const taps = Array<number>(size.width * size.height).fill(0);
  for (const { x, y } of gestures.filter(isPress)) taps[Math.floor(y) * size.width + Math.floor(x)]!++;
  return printClicks(fromRows(solution, size), size.width, taps);
}
