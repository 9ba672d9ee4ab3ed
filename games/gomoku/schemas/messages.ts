import { z } from 'zod';
import { COLOURS, DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, POINT_PATTERN, RULES } from '../rules/board.ts';
import { LEVEL_NAMES, STRONGEST_LEVEL } from '../rules/levels.ts';

export const Level = z.union([z.enum(LEVEL_NAMES), z.int().min(1).max(STRONGEST_LEVEL)], {
  error: `expected one of ${LEVEL_NAMES.join(', ')}, or 1 to ${STRONGEST_LEVEL}`,
});

export const LONGEST_BUDGET_MS = 25_000;

export const BoardSize = z.int().min(MIN_SIZE).max(MAX_SIZE);

export const PointName = z.string().regex(POINT_PATTERN, 'expected a point such as h8');

export const Content = z.enum([...COLOURS, 'empty']);
export type Content = z.infer<typeof Content>;

export const Correction = z.object({
  point: PointName,
  reads: Content,
  content: Content.describe('Holds for as long as the camera reads the point as `reads`.'),
});
export type Correction = z.infer<typeof Correction>;

const Points = z.array(PointName).max(MAX_SIZE ** 2);

/** Stones whose order of play is not known. */
export const Position = z.object({ black: Points, white: Points, toMove: z.enum(COLOURS) });
export type Position = z.infer<typeof Position>;

export const MoveRequest = z.object({
  position: Position.optional().describe('What lay on the board before `moves`, which then begin with its `toMove`.'),
  moves: Points.describe('Black first. A point is a column letter from a, and a row from 1 at the bottom.'),
  size: BoardSize.default(DEFAULT_SIZE),
  rule: z.enum(RULES).default('freestyle'),
  level: Level.default(STRONGEST_LEVEL),
  budgetMs: z.int().min(1).max(LONGEST_BUDGET_MS).default(1000),
  maxNodes: z.int().positive().optional(),
});
export type MoveRequest = z.infer<typeof MoveRequest>;

export const OpeningRequest = MoveRequest.pick({ size: true, budgetMs: true }).extend({
  opening: z.string().max(500).describe('The rule and the acts so far, such as "swap2: place h8, place i9, place c3".'),
  rule: z.enum(RULES).optional().describe('By default Renju for its own openings, and otherwise freestyle.'),
});

export const Analysis = z.object({
  move: PointName,
  score: z.int().describe('For the side to move: 200 times the log-odds of a win, or ±(30000 - plies) when proved.'),
  depth: z.int(),
  nodes: z.int(),
  line: z.array(PointName).describe('The expected play, from `move` on.'),
  winIn: z.int().nullable().describe('The most plies to our five, when a win is proved.'),
  lossIn: z.int().nullable().describe("The most plies to the opponent's five, when a loss is proved."),
  forbidden: z.array(PointName).optional().describe("Under Renju, black's forbidden points."),
});
export type Analysis = z.infer<typeof Analysis>;
