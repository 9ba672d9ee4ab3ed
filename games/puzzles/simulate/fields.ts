// What the phone adds to the simulator's messages and settings.
import { z } from 'zod';
import type { Deal, WorldReport } from '../../../contracts/lab/simulation.ts';
import { numberSetting } from '../../../lib/service/settings.ts';
import { Preset } from '../schemas/scene.ts';

export const PhoneDeal = z.object({ preset: Preset.optional() });
export type PhoneDeal = Deal & z.infer<typeof PhoneDeal>;

const PhoneFaults = z.object({
  missedTapRate: z.number().min(0).max(1).describe('The share of touches that the screen does not register.'),
  screen: z.enum(['puzzle', 'asleep', 'turned', 'other-app', 'dialog']).optional().describe('What the phone shows.'),
  phoneShiftMm: z.number().min(-30).max(30).optional().describe('How far the phone has slid along X.'),
  completionDialog: z.boolean().optional().describe("Whether a solved puzzle is covered by Android's dialog."),
});
export type PhoneFaults = z.infer<typeof PhoneFaults>;

const PhoneTruth = z.object({
  taps: z.int().default(0),
  missedTaps: z.int().default(0),
  strayTaps: z.int().optional().describe('Those on a screen that was dark, or showed a dialog or another app.'),
  longPresses: z.int().optional().describe('The touches that the phone took for one, meant or not.'),
  longestContactMs: z.number().optional().describe('Of the touches that were no drag.'),
});
export type PhoneWorld = WorldReport & z.infer<typeof PhoneTruth>;

export const SIMULATED = {
  deal: PhoneDeal.shape,
  faults: PhoneFaults.shape,
  world: PhoneTruth.shape,
  simulator: {
    simMissedTaps: numberSetting(0, 1).default(0.05).describe('the share of touches that the screen misses'),
  },
};
