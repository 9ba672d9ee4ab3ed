// What the camera tells of a table besides the game on it: loose stones, and hands.
import { z } from 'zod';
import { COLOURS } from '../../games/gomoku/rules/board.ts';
import { Frame } from '../../games/puzzles/schemas/scene.ts';
import { Point, Quad } from '../messages/geometry.ts';

const Length = z.number().min(1).max(1000);

export const StoneSearch = z.object({
  frame: Frame,
  area: Quad.describe('The pixels at the corners of a rectangle of the table.'),
  areaMm: z.tuple([Length, Length]).describe('From its first corner to its second, and to its last.'),
  diameterMm: z.tuple([Length, Length]).describe("The least and the most that a stone's may be."),
  spot: Point.optional().describe('A pixel at which a stone was, and may still be.'),
  expected: z.array(Point).max(500).optional().describe('Pixels near which stones should lie, and are sought harder.'),
  covered: z
    .object({ colour: z.enum(COLOURS), diameterMm: Length })
    .optional()
    .describe('The stone at `spot`, if most of it may be covered, as on the cup.'),
});
export type StoneSearch = z.infer<typeof StoneSearch>;

export const FoundStones = z.object({
  stones: z.array(z.object({ at: Point, diameterMm: z.number(), colour: z.enum(COLOURS) })),
  spot: z.enum(['stone', 'bare', 'hidden']).optional(),
});
export type FoundStones = z.infer<typeof FoundStones>;

export const Rgb = z.tuple([z.number(), z.number(), z.number()]);
export type Rgb = z.infer<typeof Rgb>;

export const MOST_WAYPOINTS = 256;

export const Comparison = z.object({
  frame: Frame,
  previous: Frame.optional().describe('To tell whether anything moves.'),
  clear: z
    .object({
      frame: Frame,
      pxPerMm: z.number().positive(),
      table: z
        .object({
          then: Quad,
          now: Quad,
          via: z
            .array(Quad)
            .max(MOST_WAYPOINTS)
            .optional()
            .describe('If it may have been anywhere on its way to `now`.'),
        })
        .optional()
        .describe('Its corners, if it slides under the camera.'),
      screen: Quad.optional().describe('A part of the clear picture that changes by itself.'),
      harmless: z.array(Rgb).max(32).default([]).describe('Colours of things that were taken for hands, wrongly.'),
    })
    .optional()
    .describe('A picture with no hand in it, to tell whether one has come.'),
});
export type Comparison = z.infer<typeof Comparison>;

export const Change = z.object({
  isStill: z.boolean().optional(),
  movingSkin: Point.optional().describe('Where something of the colour of skin has moved since `previous`.'),
  hand: z.object({ at: Point, colour: Rgb }).optional(),
});
export type Change = z.infer<typeof Change>;
