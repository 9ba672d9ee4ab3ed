import { z } from 'zod';
import { Quad } from '../geometry.ts';
import { PictureSize } from '../scene.ts';
import { MAX_SIZE } from './board.ts';
import { BoardSize } from './messages.ts';

const Confidence = z.number().min(0).max(1);

/** A Gomoku board as it lies in a picture. */
export const BoardScene = z.object({
  game: z.literal('gomoku'),
  size: BoardSize,
  corners: Quad.describe('The outermost playing points, in pixels after EXIF rotation, clockwise from the top left.'),
  rows: z
    .array(z.string().regex(/^[XO.]+$/))
    .max(MAX_SIZE)
    .describe('X is black, and O white. The first runs from the first corner to the second.'),
  confidences: z.array(z.array(Confidence)).describe('Of each point, in the order of `rows`.'),
  confidence: Confidence.describe('Of the least certain point.'),
  picture: PictureSize,
});
export type BoardScene = z.infer<typeof BoardScene>;

/** What the caller already knows about a picture of a board. */
export const BoardHints = z.object({
  size: BoardSize.optional(),
  corners: Quad.optional(),
  inSquares: z.boolean().optional().describe('Whether stones lie inside the squares, and not on the crossings.'),
  keepDoubts: z.boolean().optional().describe('Whether to report doubtful points, instead of failing as `unsure`.'),
});
export type BoardHints = z.infer<typeof BoardHints>;
