import { z } from 'zod';
import { Problem } from './failure.ts';
import { Name, Time } from './names.ts';

/** Table coordinates: the point of the table that the tool is over, and its height above it. */
export const Pose = z.object({ xMm: z.number(), yMm: z.number(), zMm: z.number() });
export type Pose = z.infer<typeof Pose>;

export const AXES = ['xMm', 'yMm', 'zMm'] as const;

export const MoveStep = Pose.partial()
  .extend({ type: z.literal('move') })
  .strict()
  .describe('A straight line. An axis that is left out stays where it is.');
export type MoveStep = z.infer<typeof MoveStep>;

export const Step = z.discriminatedUnion('type', [
  MoveStep,
  z.strictObject({ type: z.literal('dwell'), ms: z.int().min(0).max(10_000) }),
  z
    .strictObject({ type: z.literal('home'), axes: z.enum(['xy', 'z']) })
    .describe('Z is a step of its own, because it lowers the tool to the bed.'),
]);
export type Step = z.infer<typeof Step>;

export const Motion = z.object({
  id: Name,
  lease: z.int().positive().describe("The revision at which the sender took the planner's lease."),
  expiresAt: Time.describe('The motion is refused unless it can start by then.'),
  purpose: z.string().max(200).describe('For people who watch the bus.'),
  steps: z.array(Step).min(1).max(256),
});
export type Motion = z.infer<typeof Motion>;

export const MotionReport = Motion.pick({ id: true, purpose: true, steps: true }).extend({
  ms: z.number(),
  pose: Pose.optional().describe('Where the head came to rest, once every axis is homed.'),
  error: Problem.optional(),
});
export type MotionReport = z.infer<typeof MotionReport>;
