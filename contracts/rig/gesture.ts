import { z } from 'zod';
import { Point } from '../messages/geometry.ts';

/** In grid units: (0, 0) is the grid's top left corner, and a cell is 1 wide. */
export const Gesture = z.discriminatedUnion('type', [
  z.object({ type: z.literal('tap'), x: z.number(), y: z.number() }),
  z.object({ type: z.literal('long-press'), x: z.number(), y: z.number() }),
  z.object({ type: z.literal('drag'), path: z.array(Point).min(2) }),
  z.object({ type: z.literal('key'), key: z.string().length(1).describe('On the keypad, for the cell just tapped.') }),
]);
export type Gesture = z.infer<typeof Gesture>;
