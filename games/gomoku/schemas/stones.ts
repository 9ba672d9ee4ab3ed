import { z } from 'zod';
import { Point, Quad } from '../../../contracts/messages/geometry.ts';
import { Frame } from '../../../contracts/pictures/frame.ts';
import { COLOURS } from '../rules/board.ts';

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
