import { timeLimit } from '../../../lib/work/time-limit.ts';
import { parseSolvable, solveFifteen } from '../fifteen/think.ts';
import { solveGalaxies } from '../galaxies/think.ts';
import { solveKeen } from '../keen/think.ts';
import { solveLightUp } from '../lightup/think.ts';
import { solveLoopy } from '../loopy/think.ts';
import { solvePearl } from '../pearl/think.ts';
import { solveRange } from '../range/think.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Decision, Puzzle } from '../schemas/scene.ts';
import { solveSolo } from '../solo/think.ts';
import { solveTents } from '../tents/think.ts';
import { solveUnruly } from '../unruly/think.ts';
import type { PuzzleSolver } from './puzzle-solver.ts';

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
