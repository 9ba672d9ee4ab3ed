import { z } from 'zod';
import { Frame } from '../pictures/frame.ts';

/** What a person can do about a failure. The CLI and the console each put it in their own words. */
export const Remedy = z.object({
  action: z.string().describe('One of the known remedies; a later release may add more.'),
  of: z.string().optional().describe('The axes, the tool or the game that the action is for.'),
});
export type Remedy = z.infer<typeof Remedy>;

/** Its other fields are those of the game that it names. */
const Doubt = z.object({ game: z.string(), frame: Frame.optional().describe('The picture, if it is stored.') });
export type Doubt = z.infer<typeof Doubt>;

/** The code is any string on the wire, so that a reader survives codes newer than itself. */
export const Problem = z.object({
  code: z.string(),
  message: z.string(),
  remedy: z.array(Remedy).optional().describe('What to do, in order.'),
  doubt: (Doubt.loose() as z.ZodType<Doubt>).optional().describe('What a person needs to correct a refused reading.'),
});
export type Problem = z.infer<typeof Problem>;
