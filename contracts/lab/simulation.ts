import { z } from 'zod';
import { COLOURS } from '../../games/gomoku/rules/board.ts';
import { MAX_STONE_MM, MIN_STONE_MM } from '../../games/gomoku/rules/layout.ts';
import { MatchSettings } from '../../games/gomoku/schemas/match.ts';
import { BoardSize, PointName } from '../../games/gomoku/schemas/messages.ts';
import { Puzzle } from '../../games/puzzles/schemas/scene.ts';
import { PileDeal } from '../../games/sticks/schemas/clearing.ts';
import { Point } from '../messages/geometry.ts';
import { Game } from '../messages/names.ts';
import { BedMarker, Vector } from '../rig/camera-model.ts';
import { Pose } from '../rig/motion.ts';

export const Supply = z.enum(['tray', 'feed']);

export const Deal = z.object({
  game: Game,
  id: Puzzle.shape.id.optional().describe("A puzzle's game ID, or the moves of a game of Gomoku so far."),
  seed: z.int().min(0).max(0xffff_ffff).optional().describe('Fixes what is dealt, how it lies, and the faults.'),
  preset: z
    .string()
    .regex(/^\d[0-9a-z]{0,19}$/, 'expected parameters of the puzzle app, such as 8x8dt')
    .optional(),
  gomoku: MatchSettings.optional().describe("The board's size, the rule, and the colour of the stones in the tray."),
  opponent: z.enum(['person', 'simulated']).optional().describe("In Gomoku, who plays the robot's other side."),
  stoneMm: z
    .number()
    .min(MIN_STONE_MM)
    .max(MAX_STONE_MM)
    .optional()
    .describe('By default 12, or the largest that fits.'),
  trayStones: z.int().min(0).max(200).optional().describe('By default 60, or as many as the tray holds.'),
  sticks: PileDeal.optional().describe('How many sticks, and how they are dropped.'),
  supply: Supply.optional().describe("Where the robot's stones are; it must be what the rig's profile says."),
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
  screen: z.enum(['puzzle', 'asleep', 'turned', 'other-app', 'dialog']).optional().describe('What the phone shows.'),
  phoneShiftMm: z.number().min(-30).max(30).optional().describe('How far the phone has slid along X.'),
  completionDialog: z.boolean().optional().describe("Whether a solved puzzle is covered by Android's dialog."),
  failedPickRate: z.number().min(0).max(1).describe('The share of well-aimed picks in which the cup does not seal.'),
  dropRate: z.number().min(0).max(1).describe('The share of picked stones that fall off on the way.'),
  zSlipRate: z.number().min(0).max(1).describe('The share of Z moves that lose 30 to 100 % of their length.'),
});
export type Faults = z.infer<typeof Faults>;

export const Collision = z.object({
  what: z.enum(['phone', 'screen-scrape', 'bed', 'frame', 'stone', 'stone-overlap', 'stone-crush']),
  at: Pose,
});
export type Collision = z.infer<typeof Collision>;

const Colour = z.enum(COLOURS);
const Offset = Point.describe('From the point, in millimetres.');

/** What a person's hand does at the Gomoku board. */
export const Errand = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('place'),
    point: PointName,
    colour: Colour.optional().describe("By default, the person's."),
    offsetMm: Offset.optional(),
  }),
  z.object({ type: z.literal('remove'), point: PointName }),
  z.object({ type: z.literal('move'), from: PointName, to: PointName, offsetMm: Offset.optional() }),
  z.object({ type: z.literal('refill'), stones: Deal.shape.trayStones }),
  z.object({
    type: z.literal('linger'),
    point: PointName.optional().describe('By default, the middle of the board.'),
    ms: z.int().min(0).max(100_000).optional().describe('Of real time; until it is told to leave, if absent.'),
  }),
  z.object({ type: z.literal('leave') }).describe('Ends a lingering.'),
]);
export type Errand = z.infer<typeof Errand>;

const TrueStone = z.object({
  colour: Colour,
  at: Point,
  point: PointName.optional().describe('The nearest, for a stone on the board.'),
  offsetMm: Offset.optional(),
});

export const BoardTruth = z.object({
  size: BoardSize,
  stoneMm: z.number(),
  pitchMm: z.number(),
  corners: z.array(Point).describe('The outermost playing points, clockwise from the back left.'),
  stones: z.array(TrueStone).describe('All that lie on the bed.'),
  rows: z.array(z.string()).describe('X is black, and O white. The back row comes first.'),
  inTray: z.int(),
  held: z.object({ colour: Colour, offsetMm: Point.describe("From the cup's centre.") }).optional(),
  picks: z.int().describe('Those that took a stone.'),
  failedPicks: z.int(),
  drops: z.int(),
  helps: z.int().describe('How often the simulated opponent was asked for more than to move, or to take a hand away.'),
  hand: z.object({
    inView: z.boolean(),
    visits: z.int(),
    movedMm: z.number().describe('How far the machine travelled while the hand was in view.'),
    longestMovingMs: z.number().describe('The most machine time for which it moved during one visit.'),
  }),
});
export type BoardTruth = z.infer<typeof BoardTruth>;

export const PileTruth = z.object({
  sticks: z.array(z.object({ id: z.int(), a: Vector, b: Vector })).describe('The ends of those that lie on the mat.'),
  held: z.boolean(),
  inBin: z.int(),
  lifts: z
    .array(
      z.object({
        stick: z.int().optional().describe('Absent if the jaws closed on nothing.'),
        jawsMovedMm: z.number().describe('The furthest that another stick had moved when the jaws had closed.'),
        movedMm: z.number().describe('The same, by the time that the pile was at rest again.'),
      }),
    )
    .describe('One for each time that the jaws came down, or a person took a stick.'),
});
export type PileTruth = z.infer<typeof PileTruth>;

/** A lift that moves another stick further than this has disturbed the pile. */
export const DISTURBED_MM = 1;

/** Counted since the last deal. */
export const WorldReport = z.object({
  taps: z.int(),
  missedTaps: z.int(),
  strayTaps: z.int().optional().describe('Those on a screen that was dark, or showed a dialog or another app.'),
  longPresses: z.int().optional().describe('The touches that the phone took for one, meant or not.'),
  longestContactMs: z.number().optional().describe('Of the touches that were no drag.'),
  collisions: z.array(Collision),
  head: Pose.describe('Where the tool really is.'),
  pumpIsOn: z.boolean(),
  bedMarkers: z.record(BedMarker, Point).describe('Where their centres really are.'),
  machineMs: z.number().default(0).describe("The machine's own clock, which runs while it moves or dwells."),
  travelledMm: z.number().optional().describe('How far the machine has moved since the simulator started.'),
  zSlips: z.int().default(0),
  hand: BoardTruth.shape.hand.optional().describe('Over any table.'),
  gomoku: BoardTruth.optional(),
  sticks: PileTruth.optional(),
});
export type WorldReport = z.infer<typeof WorldReport>;
