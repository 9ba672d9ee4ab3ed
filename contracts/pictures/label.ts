import { z } from 'zod';

/** What a picture really shows: those fields of `tablehand read --json` that have one right value. */
export const Label = z.looseObject({
  game: z.string().min(1).nullable().describe('Null for a picture of no game, which must be refused.'),
});
export type Label = z.infer<typeof Label>;
