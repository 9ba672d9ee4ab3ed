import { z } from 'zod';
import { BedMarker } from './camera-model.ts';
import { Point } from './geometry.ts';
import { MatchSettings } from './gomoku/match.ts';
import { Pose } from './motion.ts';
import { Game } from './names.ts';
import { Puzzle } from './scene.ts';

export const Deal = z.object({
  game: Game,
  id: Puzzle.shape.id.optional().describe("A puzzle's game ID, or the moves of a game of Gomoku so far."),
  seed: z.int().min(0).max(0xffff_ffff).optional().describe("Fixes the puzzle, the phone's pose and the faults."),
  preset: z
    .string()
    .regex(/^\d[0-9a-z]{0,19}$/, 'expected parameters of the puzzle app, such as 8x8dt')
    .optional(),
  gomoku: MatchSettings.optional().describe("The board's size, the rule, and the colour of the stones in the tray."),
  opponent: z.enum(['person', 'simulated']).optional().describe("In Gomoku, who plays the robot's other side."),
});
export type Deal = z.infer<typeof Deal>;

export const Faults = z.object({
  missedTapRate: z.number().min(0).max(1).describe('The share of touches that the screen does not register.'),
  lostStepRate: z.number().min(0).max(0.2).describe('The mean share of steps that X and Y lose.'),
  backlashMm: z.number().min(0).max(3),
  cameraBumpDeg: z.number().min(-10).max(10).describe('How far the camera has been knocked from its aim.'),
  markerGlare: z
    .boolean()
    .describe("Whether a lamp's reflection washes out the head's marker, in one part of the view."),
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
  pumpIsOn: z.boolean(),
  bedMarkers: z.record(BedMarker, Point).describe('Where their centres really are.'),
});
export type WorldReport = z.infer<typeof WorldReport>;
