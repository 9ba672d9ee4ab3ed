// What is said to the simulator, and by it. Each game adds its own `fields`.
import { z } from 'zod';
import { fieldsOfGames, withGames } from '../games/installed.ts';
import { Point } from '../messages/geometry.ts';
import { Game, Name } from '../messages/names.ts';
import { BedMarker } from '../rig/camera-model.ts';
import { Pose } from '../rig/motion.ts';

export const CommonDeal = z.object({
  game: Game,
  id: z
    .string()
    .max(20_000)
    .optional()
    .describe("What to lay, in the game's notation: a game ID, or the moves so far."),
  seed: z.int().min(0).max(0xffff_ffff).optional().describe('Fixes what is dealt, how it lies, and the faults.'),
  opponent: z.enum(['person', 'simulated']).optional().describe("In a game for two, who plays the robot's other side."),
});
export const Deal = withGames(CommonDeal, 'settings', 'deal') as z.ZodType<Deal, Deal & Record<string, unknown>>;
export type Deal = z.infer<typeof CommonDeal>;

const CommonFaults = z.object({
  lostStepRate: z.number().min(0).max(0.2).describe('The mean share of steps that X and Y lose.'),
  backlashMm: z.number().min(0).max(3),
  cameraBumpDeg: z.number().min(-10).max(10).describe('How far the camera has been knocked from its aim.'),
  markerGlare: z
    .boolean()
    .describe("Whether a lamp's reflection washes out the head's marker, in one part of the view."),
  zSlipRate: z.number().min(0).max(1).describe('The share of Z moves that lose 30 to 100 % of their length.'),
});
export const Faults = withGames(CommonFaults, 'faults');
export type Faults = z.infer<typeof Faults>;
const Changes = CommonFaults.extend({
  speed: z.number().min(0.1).max(1000).describe('How many times faster than real time the machine moves.'),
  afterTouches: z.int().min(1).describe('Holds these changes back until the tool has left the table so many times.'),
});
export const SomeFaults = z.lazy(() => Changes.extend(fieldsOfGames('faults')).partial());
export type SomeFaults = Partial<z.infer<typeof Changes>>;

export const Collision = z.object({
  what: Name.describe("The machine's bed or frame, or something that the game has laid on the bed."),
  at: Pose,
});
export type Collision = z.infer<typeof Collision>;

export const Linger = z.object({
  type: z.literal('linger'),
  ms: z.int().min(0).max(100_000).optional().describe('Of real time; until it is told to leave, if absent.'),
});
export const Leave = z.object({ type: z.literal('leave') }).describe('Ends a lingering.');

/** What a person's hand does. Over any table it can linger, and leave; a game may add where it lingers. */
export const Errand = z.lazy(() => {
  const errands = Object.values({ linger: Linger, ...fieldsOfGames('errands'), leave: Leave });
  return z.discriminatedUnion('type', errands as [typeof Leave]);
}) as z.ZodType<Errand, Errand>;
export type Errand = { type: string; [detail: string]: unknown };

export const HandReport = z.object({
  inView: z.boolean(),
  visits: z.int(),
  movedMm: z.number().describe('How far the machine travelled while the hand was in view.'),
  longestMovingMs: z.number().describe('The most machine time for which it moved during one visit.'),
});
export type HandReport = z.infer<typeof HandReport>;

export const Ink = z.array(z.object({ by: z.enum(['robot', 'person']), points: z.array(Point) }));
export type Ink = z.infer<typeof Ink>;

/** Counted since the last deal. */
export const WorldReport = withGames(
  z.object({
    collisions: z.array(Collision),
    head: Pose.describe('Where the tool really is.'),
    pumpIsOn: z.boolean(),
    bedMarkers: z.record(BedMarker, Point).describe('Where their centres really are.'),
    machineMs: z.number().describe("The machine's own clock, which runs while it moves or dwells."),
    travelledMm: z.number().describe('How far the machine has moved since the simulator started.'),
    zSlips: z.int(),
    hand: HandReport,
    paper: z
      .object({ corners: z.array(Point), ink: Ink })
      .optional()
      .describe('In a game with a pen, the pad and the strokes on it.'),
  }),
  'world',
);
export type WorldReport = z.infer<typeof WorldReport>;
