// A phone that lies on the table measures for the rig: its page tells where the stylus lands, and for how long.
import { z } from 'zod';
import { Point } from '../messages/geometry.ts';
import { Name } from '../messages/names.ts';
import { Calibration } from './calibration.ts';

export const PhoneQuestion = z.object({
  id: z.int(),
  disc: z.object({ at: Point, radiusPx: z.number() }).optional().describe('A blue one to show, for the camera.'),
  isLast: z.boolean().optional().describe('The measurement is over, and the page may close.'),
});
export type PhoneQuestion = z.infer<typeof PhoneQuestion>;

/** Places are in the page's pixels. */
export const Felt = z.object({
  size: Point,
  touches: z.int().min(0).describe('How many have begun since the page was opened.'),
  latest: z.object({ at: Point, heldMs: z.number().min(0).optional().describe('Absent while it lasts.') }).optional(),
});
export type Felt = z.infer<typeof Felt>;

export const PhoneReport = z.object({
  page: Name.describe('Tells one opening of the page from another.'),
  answer: Felt.extend({ to: z.int() }).optional(),
});
export type PhoneReport = z.infer<typeof PhoneReport>;

export const NextQuestion = z.object({ question: PhoneQuestion.optional().describe('If absent, ask again.') });
export type NextQuestion = z.infer<typeof NextQuestion>;

export const MeasureRequest = z.object({
  gapMm: z
    .number()
    .min(0)
    .max(10)
    .describe("A person's word that the tip is clear of the glass, by at least this much."),
});

export const ScreenMeasures = z.object({
  calibration: Calibration,
  unevenMm: z.number().describe("Between the screen's highest corner and its lowest."),
  contactMs: z.number().describe('The longest that a tap lasted.'),
  pressMs: z.int().describe("In place of the profile's."),
});
export type ScreenMeasures = z.infer<typeof ScreenMeasures>;

export const PhoneAccess = z.object({
  path: z.string().describe('Of the page, with a code that is good for 15 minutes, and for nothing but measuring.'),
  isOnNetwork: z.boolean().describe('Whether other devices can reach the console.'),
  addresses: z.array(z.string()).describe("The lab's computer's, as far as the gateway can tell."),
  isListening: z.boolean().describe('Whether a phone shows the page now.'),
  hasSimulator: z.boolean(),
});
export type PhoneAccess = z.infer<typeof PhoneAccess>;
