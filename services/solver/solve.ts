import { Failure } from '../../contracts/failure.ts';
import type { PuzzleName } from '../../contracts/names.ts';
import type { Decision, Puzzle } from '../../contracts/scene.ts';
import type { PuzzleSolver } from './puzzles/puzzle-solver.ts';
import { solveUnruly } from './puzzles/unruly.ts';

const SOLVERS: Partial<Record<PuzzleName, PuzzleSolver>> = { unruly: solveUnruly };

export function solve(puzzle: Puzzle, budgetMs: number): Decision {
  const deadline = performance.now() + budgetMs;
  const solver = SOLVERS[puzzle.game];
  if (!solver) throw new Failure('unsupported', `There is no solver for ${puzzle.game}.`);
  return solver(puzzle, () => {
    if (performance.now() > deadline) throw new Failure('timeout', `The search did not finish in ${budgetMs} ms.`);
  });
}
