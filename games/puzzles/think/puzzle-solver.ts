import type { Decision, Puzzle } from '../schemas/scene.ts';
import { Model } from './constraints/model.ts';

/** What a puzzle's `think` exports by default. */
export interface PuzzleSolver {
  /**
   * Fails with `no-solution` or `several-solutions` unless there is exactly one.
   * A long search calls `checkTime` often; it throws once the budget is spent.
   */
  solve(puzzle: Puzzle, checkTime: () => void): Decision;
  /** Fails as `solve` would. For a puzzle in which that is much quicker to tell than the gestures. */
  check?(puzzle: Puzzle, checkTime: () => void): unknown;
  hinting?: Hinting;
}

export interface Hinting {
  /** What a letter of the solution is called, after "must be". */
  names?: Record<string, string>;
  /** For a mark that is neither the solution's letter nor a cross. One that is `open` is neither wrong nor finished. */
  judge?: (mark: string, wanted: string) => 'right' | 'wrong' | 'open';
}

/** A `solve` for a puzzle that states its rules to a model. */
export const modelled =
  <Parsed>(
    parseId: (id: string) => Parsed,
    solve: (puzzle: Parsed, model: Model, marks: Puzzle['marks']) => Decision,
  ): PuzzleSolver['solve'] =>
  ({ id, marks }, checkTime) =>
    solve(parseId(id), new Model(checkTime), marks);
