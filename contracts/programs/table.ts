// The table, as a program that has borrowed it sees it. Lengths are in millimetres unless a surface says otherwise.
import { z } from 'zod';
import { Point, Quad } from '../messages/geometry.ts';
import { Game } from '../messages/names.ts';
import { Frame, PictureSize } from '../pictures/frame.ts';
import { ToolType } from '../rig/tool.ts';

/** A program borrows a table by starting a job of this name. */
export const BORROWED_TABLE = 'borrowed-table';

const MOST_POINTS = 10_000;

export const LoanSettings = z.object({
  setUpFor: Game.optional().describe("The game whose tool and simulated table are wanted; else the rig's main tool."),
  quietS: z.int().min(1).max(600).default(30).describe('The job ends when its owner has asked nothing for so long.'),
});
export type LoanSettings = z.infer<typeof LoanSettings>;

export const Step = z
  .int()
  .min(1)
  .describe('Higher than the last. A request that is sent again with its number gets its first result, and no motion.');

const Words = z
  .string()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, 'use one line of text');

export const BorrowedSurface = z
  .object({
    width: z.number().positive(),
    height: z.number().positive(),
    corners: Quad.describe('In millimetres. (0, 0) is the first, and (width, height) the third.'),
  })
  .describe('A rectangle with units of its own. Without one, points are millimetres of the table.');

export const Touching = z.object({
  touches: z
    .array(
      z.object({
        at: Point,
        taps: z.int().min(1).max(10).optional().describe('One by default.'),
        isLong: z.boolean().optional().describe('Whether the first is a long press.'),
        to: Point.optional().describe('Makes the first a drag, in a straight line to here.'),
        purpose: Words.default('tap').describe('As one would tell a person: "tap the top left cell".'),
      }),
    )
    .min(1)
    .max(500),
  on: BorrowedSurface.optional(),
});

const grip = (purpose: string) =>
  z.object({
    at: Point,
    zMm: z.number().optional().describe("The tool's touch height by default, and never lower."),
    degrees: z.number().min(-360).max(360).optional().describe('For a wrist: anticlockwise from the X axis.'),
    purpose: Words.default(purpose),
  });

export const Carrying = z.object({ from: grip('lift it'), to: grip('put it down') });

export const Drawing = z.object({
  strokes: z
    .array(z.array(Point).min(1))
    .min(1)
    .refine((strokes) => strokes.flat().length <= MOST_POINTS, `at most ${MOST_POINTS} points in one request`),
  on: BorrowedSurface.optional(),
  what: Words.default('a drawing'),
});

export const MotionResult = z.object({
  isDone: z
    .boolean()
    .describe('False if a hand, or a pause, broke it off. Look, and then ask for the rest as a new step.'),
  made: z.int().optional().describe('Of touches: how many were made.'),
});
export type MotionResult = z.infer<typeof MotionResult>;

const Span = z.tuple([z.number(), z.number()]);

export const TableView = z.object({
  frame: Frame.describe('Its picture is at /api/frames/{id}.'),
  picture: PictureSize,
  area: z.object({ xMm: Span, yMm: Span }).describe('Where the tool may go. X runs to the right, and Y to the back.'),
  tool: ToolType.optional().describe('Absent on a rig with no gantry, where a person is asked to act.'),
});
export type TableView = z.infer<typeof TableView>;

export const Locating = z.object({
  pixels: z.array(Point).max(1000).default([]).describe('Of the latest look; they become `points`.'),
  points: z.array(Point).max(1000).default([]).describe('Of the table, at the touch height; they become `pixels`.'),
});

export const Note = z.object({ text: Words });
export const Instruction = z.object({ instruction: Words.optional().describe('Absent to take back the last.') });
