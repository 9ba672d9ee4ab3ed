import { z } from 'zod';
import { Doubt } from '../../games/puzzles/schemas/scene.ts';

/** The code is any string on the wire, so that a reader survives codes newer than itself. */
export const Problem = z.object({ code: z.string(), message: z.string(), doubt: Doubt.optional() });
export type Problem = z.infer<typeof Problem>;
