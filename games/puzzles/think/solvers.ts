import { timeLimit } from '../../../lib/work/time-limit.ts';
import { Members } from '../members.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Decision, Puzzle } from '../schemas/scene.ts';
import type { PuzzleSolver } from './puzzle-solver.ts';

const SOLVERS = new Members<PuzzleSolver>();

/** A command that solves one game ID starts sooner with just the solvers that it needs. Others import solve.ts. */
export async function loadSolvers(only?: PuzzleName[]): Promise<void> {
  for (const [game, solver] of await Members.load<PuzzleSolver>('think', only)) SOLVERS.set(game, solver);
}

export const solverOf = (game: PuzzleName): PuzzleSolver => SOLVERS.require(game, 'solver');

export const solve = (puzzle: Puzzle, budgetMs: number, began?: number): Decision =>
  solverOf(puzzle.game).solve(puzzle, timeLimit(budgetMs, began));

/** Fails as `solve` would, but spends no time on finding few taps. */
export function checkRules(puzzle: Puzzle, checkTime: () => void): void {
  const solver = solverOf(puzzle.game);
  if (solver.check) solver.check(puzzle, checkTime);
  else solver.solve(puzzle, checkTime);
}
