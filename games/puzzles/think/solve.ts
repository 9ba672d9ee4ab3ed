import { timeLimit } from '../../../lib/work/time-limit.ts';
import { Members } from '../members.ts';
import type { Decision, Puzzle } from '../schemas/scene.ts';
import type { PuzzleSolver } from './puzzle-solver.ts';

const SOLVERS = await Members.load<PuzzleSolver>('think');

export const solve = (puzzle: Puzzle, budgetMs: number, began?: number): Decision =>
  SOLVERS.require(puzzle.game, 'solver').solve(puzzle, timeLimit(budgetMs, began));

/** Fails as `solve` would, but spends no time on finding few taps. */
export function checkRules(puzzle: Puzzle, checkTime: () => void): void {
  const solver = SOLVERS.require(puzzle.game, 'solver');
  if (solver.check) solver.check(puzzle);
  else solver.solve(puzzle, checkTime);
}
