import { z } from 'zod';
import { gamesOf } from '../../../contracts/games/installed.ts';

export const FAMILY = 'puzzles';

/** What a puzzle's `index` says about it. */
export interface PuzzleDefinition {
  /** That of its program, less `sgt-`. */
  name: string;
  title: string;
  /** The app's parameters for what the simulated phone deals unless it is told otherwise. */
  preset: string;
  /** Whether play moves the clues themselves, so that the ID is the position and there are no marks. */
  cluesMove?: boolean;
  /** Whether the screen hides what the player must find out. */
  hasSecret?: boolean;
  /** Whether it can be solved in many ways, though its clues stay. */
  hasManySolutions?: boolean;
}

export const puzzleNames = (): string[] => gamesOf({ name: FAMILY }).map(({ name }) => name);

export const PuzzleName: z.ZodType<string, string> = z.lazy(() => z.enum(puzzleNames()));
export type PuzzleName = string;

/** For a name that is known to be installed. */
export const puzzleOf = (game: PuzzleName): PuzzleDefinition =>
  gamesOf({ name: FAMILY }).find(({ name }) => name === game)!.definition as unknown as PuzzleDefinition;
