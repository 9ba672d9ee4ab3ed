// What Gomoku adds to the simulator's messages and settings.
import { z } from 'zod';
import { type Deal, HandReport, Leave, Linger, type WorldReport } from '../../../contracts/lab/simulation.ts';
import { Point } from '../../../contracts/messages/geometry.ts';
import { numberSetting } from '../../../lib/service/settings.ts';
import { COLOURS } from '../rules/board.ts';
import { MAX_STONE_MM, MIN_STONE_MM } from '../rules/layout.ts';
import type { MatchSettings } from '../schemas/match.ts';
import { BoardSize, PointName } from '../schemas/messages.ts';

const Supply = z.enum(['tray', 'feed']);
const Colour = z.enum(COLOURS);
const Offset = Point.describe('From the point, in millimetres.');

export const BoardDeal = z.object({
  stoneMm: z
    .number()
    .min(MIN_STONE_MM)
    .max(MAX_STONE_MM)
    .optional()
    .describe('By default 12, or the largest that fits.'),
  trayStones: z.int().min(0).max(200).optional().describe('By default 60, or as many as the tray holds.'),
  supply: Supply.optional().describe("Where the robot's stones are; it must be what the rig's profile says."),
});
export type BoardDeal = Deal & z.infer<typeof BoardDeal> & { gomoku?: MatchSettings };

const CupFaults = z.object({
  failedPickRate: z.number().min(0).max(1).describe('The share of well-aimed picks in which the cup does not seal.'),
  dropRate: z.number().min(0).max(1).describe('The share of picked stones that fall off on the way.'),
});
export type CupFaults = z.infer<typeof CupFaults>;

const BoardSettings = z.object({
  simFailedPicks: numberSetting(0, 1).default(0.1).describe('the share of picks in which the cup does not seal'),
  simDrops: numberSetting(0, 1).default(0).describe('the share of picked stones that fall off on the way'),
  simSupply: Supply.default('tray').describe("where the robot's stones are"),
});
export type BoardSettings = z.infer<typeof BoardSettings>;

/** What a person's hand does at the board. */
export const BoardErrand = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('place'),
    point: PointName,
    colour: Colour.optional().describe("By default, the person's."),
    offsetMm: Offset.optional(),
  }),
  z.object({ type: z.literal('remove'), point: PointName }),
  z.object({ type: z.literal('move'), from: PointName, to: PointName, offsetMm: Offset.optional() }),
  z.object({
    type: z.literal('refill'),
    stones: BoardDeal.shape.trayStones,
    isMixed: z.boolean().optional().describe("With both colours, and not only the robot's."),
  }),
  Linger.extend({ point: PointName.optional().describe('By default, the middle of the board.') }),
  Leave,
]);
export type BoardErrand = z.infer<typeof BoardErrand>;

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
  hand: HandReport,
});
export type BoardTruth = z.infer<typeof BoardTruth>;

export type BoardWorld = WorldReport & { gomoku?: BoardTruth };

export const SIMULATED = {
  deal: BoardDeal.shape,
  faults: CupFaults.shape,
  errands: Object.fromEntries(BoardErrand.options.map((errand) => [errand.shape.type.value, errand])),
  world: { gomoku: BoardTruth.optional() },
  simulator: BoardSettings.shape,
};
