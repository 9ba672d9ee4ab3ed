import { z } from 'zod';
import { gamesOf } from '../../../contracts/games/installed.ts';

export const FAMILY = 'puzzles';

export const puzzleNames = (): string[] => gamesOf({ name: FAMILY }).map(({ name }) => name);

export const PuzzleName: z.ZodType<string, string> = z.lazy(() => z.enum(puzzleNames()));
export type PuzzleName = string;
