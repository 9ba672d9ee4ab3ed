import type { PuzzleName } from '../../contracts/names.ts';
import type { Decision, Puzzle } from '../../contracts/scene.ts';
import { parseSolvable, solveFifteen } from './puzzles/fifteen.ts';
import { solveGalaxies } from './puzzles/galaxies.ts';
import { solveKeen } from './puzzles/keen.ts';
import { solveLightUp } from './puzzles/lightup.ts';
import { solveLoopy } from './puzzles/loopy.ts';
import { solvePearl } from './puzzles/pearl.ts';
import type { PuzzleSolver } from './puzzles/puzzle-solver.ts';
import { solveRange } from './puzzles/range.ts';
import { solveSolo } from './puzzles/solo.ts';
import { solveTents } from './puzzles/tents.ts';
import { solveUnruly } from './puzzles/unruly.ts';
import { timeLimit } from './time-limit.ts';

const SOLVERS: Record<PuzzleName, PuzzleSolver> = {
  unruly: solveUnruly,
  lightup: solveLightUp,
  fifteen: solveFifteen,
  galaxies: solveGalaxies,
  keen: solveKeen,
  loopy: solveLoopy,
  pearl: solvePearl,
  range: solveRange,
  tents: solveTents,
  solo: solveSolo,
};

export const solve = (puzzle: Puzzle, budgetMs: number, began?: number): Decision =>
  SOLVERS[puzzle.game](puzzle, timeLimit(budgetMs, began));

/** Fails as `solve` would, but spends no time on finding few taps. */
export function checkRules(puzzle: Puzzle, checkTime: () => void): void {
  if (puzzle.game === 'fifteen') parseSolvable(puzzle.id);
  else SOLVERS[puzzle.game](puzzle, checkTime);
}
