import { z } from 'zod';
import { Pose } from './motion.ts';
import { Game } from './names.ts';
import { Puzzle } from './scene.ts';

export const Deal = z.object({
  game: Game,
  id: Puzzle.shape.id.optional(),
  seed: z.int().min(0).max(0xffff_ffff).optional().describe("Fixes the puzzle, the phone's pose and the faults."),
  preset: z
    .string()
    .regex(/^\d[0-9a-z]{0,19}$/, 'expected parameters of the puzzle app, such as 8x8dt')
    .optional(),
});
export type Deal = z.infer<typeof Deal>;

export const Faults = z.object({
  missedTapRate: z.number().min(0).max(1).describe('The share of touches that the screen does not register.'),
});
export type Faults = z.infer<typeof Faults>;

export const Collision = z.object({ what: z.enum(['phone', 'screen-scrape', 'bed', 'frame']), at: Pose });
export type Collision = z.infer<typeof Collision>;

/** Counted since the last deal. */
export const WorldReport = z.object({
  taps: z.int(),
  missedTaps: z.int(),
  collisions: z.array(Collision),
  head: Pose.describe('Where the tool really is.'),
});
export type WorldReport = z.infer<typeof WorldReport>;
