import type { Decision, Puzzle } from '../schemas/scene.ts';

/**
 * Fails with `no-solution` or `several-solutions` unless there is exactly one.
 * A long search calls `checkTime` often; it throws once the budget is spent.
 */
export type PuzzleSolver = (puzzle: Puzzle, checkTime: () => void) => Decision;
