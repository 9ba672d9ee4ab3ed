import { z } from 'zod';
import { Point } from '../../../contracts/messages/geometry.ts';
import { Gesture } from '../../../contracts/rig/gesture.ts';
import { Puzzle } from './scene.ts';

/** One thing for a player to do next. */
export const Hint = z.object({
  kind: z
    .enum(['mistake', 'step', 'move', 'solved'])
    .describe('A wrong mark; a mark that follows from the rules; the next move towards the end; or nothing is left.'),
  message: z.string().describe('The same, for a person.'),
  at: Point.optional().describe('In grid units.'),
  value: z.string().optional().describe("What the solution has at a step's place, in the game's letters."),
  marks: Puzzle.shape.marks.describe("The player's, with that value among them."),
  gestures: z.array(Gesture).optional().describe('How it is done, where gestures do just that.'),
  effort: z
    .enum(['direct', 'trial', 'search'])
    .optional()
    .describe('A step follows from one rule after another; by trying the opposite; or only by trials within trials.'),
});
export type Hint = z.infer<typeof Hint>;
