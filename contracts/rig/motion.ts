import { z } from 'zod';
import { Failure } from '../messages/failure.ts';
import { Game, Name, Time } from '../messages/names.ts';
import { Problem } from '../messages/problem.ts';
import { Touchable } from './tool.ts';

/** Table coordinates: the point of the table that the tool is over, and its height above it. */
export const Pose = z.object({ xMm: z.number(), yMm: z.number(), zMm: z.number() });
export type Pose = z.infer<typeof Pose>;

export const AXES = ['xMm', 'yMm', 'zMm'] as const;

export const isWhole = (position: Partial<Pose>): position is Pose =>
  AXES.every((axis) => position[axis] !== undefined);

export const notHomed = (): Failure =>
  new Failure('not-homed', 'The rig does not know its position, and must be homed first.').withRemedy('home');

/** The longest that a tap keeps the stylus on the screen. */
export const TAP_BUDGET_MS = 300;
/** How far a stylus's spring is pressed in at its touch height. */
export const TAUGHT_DEPTH_MM = 1;

const DeeperMm = z.number().optional().describe('Than the bridge plans, but never below the touch height.');

export const MoveStep = Pose.partial()
  .extend({ type: z.literal('move') })
  .strict()
  .describe('A straight line, after a lift if the tool is down. An axis that is left out stays where it is.');
export type MoveStep = z.infer<typeof MoveStep>;

export const Step = z.discriminatedUnion('type', [
  MoveStep.extend({
    aslant: z
      .boolean()
      .optional()
      .describe('Above the hover height, Z moves during the travel, not before or after it.'),
  }),
  z
    .strictObject({ type: z.literal('tap'), deeperMm: DeeperMm })
    .describe(`A stylus goes down to the screen and up again, and touches it for at most ${TAP_BUDGET_MS} ms.`),
  z
    .strictObject({ type: z.literal('press'), deeperMm: DeeperMm })
    .describe('A stylus goes down as for a tap, and stays there for a slide.'),
  z
    .strictObject({ type: z.literal('slide'), xMm: z.number(), yMm: z.number() })
    .describe('A stylus drags in a straight line. The same motion must lower it before, and lift it after.'),
  z.strictObject({ type: z.literal('dwell'), ms: z.int().min(0).max(10_000) }),
  z
    .strictObject({ type: z.literal('home'), axes: z.enum(['xy', 'z']), bedIsEmpty: z.boolean().optional() })
    .describe('Z is a step of its own, because it lowers the tool to the bed.'),
  MoveStep.extend({ type: z.literal('jog') }).describe("A person's move, relative to where the tool is."),
  MoveStep.extend({ type: z.literal('set-position') }).describe('Where the tool was found to be. Nothing moves.'),
  z.strictObject({ type: z.literal('tool'), engaged: z.boolean() }).describe('The pump runs, or the gripper closes.'),
  z.strictObject({ type: z.literal('wrist'), degrees: z.number() }),
]);
export type Step = z.infer<typeof Step>;

export const Motion = z.object({
  id: Name,
  lease: z.int().positive().describe("The revision at which the sender took the planner's lease."),
  expiresAt: Time.describe('The motion is refused unless it can start by then.'),
  purpose: z.string().max(200).describe('For people who watch the bus.'),
  steps: z.array(Step).min(1).max(256),
  game: Game.optional().describe('Whose tool and heights apply, on a rig whose profile has `forGames`.'),
  object: Touchable.optional().describe("Whose touch height is the floor; by default, the tool's usual object's."),
  goesOn: z
    .boolean()
    .optional()
    .describe('Another motion follows at once, so the reply may come shortly before the end, with `isMoving`.'),
});
export type Motion = z.infer<typeof Motion>;

export const MotionReport = Motion.pick({ id: true, purpose: true, steps: true }).extend({
  ms: z.number(),
  pose: Pose.optional().describe('Where the head came to rest, once every axis is homed.'),
  position: Pose.partial().optional().describe('The same, for those axes that are homed.'),
  isMoving: z
    .boolean()
    .optional()
    .describe('It is not there yet. It stops there, unless the next motion comes in time.'),
  runMs: z.number().optional().describe("The machine's own time for it, where the bridge can reckon that."),
  error: Problem.optional(),
});
export type MotionReport = z.infer<typeof MotionReport>;
