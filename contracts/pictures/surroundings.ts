// What the camera tells of a table besides the game on it: motion, and hands.
import { z } from 'zod';
import { Point, Quad } from '../messages/geometry.ts';
import { Frame } from './frame.ts';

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
