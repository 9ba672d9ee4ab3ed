import { z } from 'zod';
import { Failure } from '../../../contracts/messages/failure.ts';
import { Quad } from '../../../contracts/messages/geometry.ts';
import { PictureSize } from '../../../contracts/pictures/frame.ts';
import { type Colour, MAX_SIZE } from '../rules/board.ts';
import { pointsOf, positionOf } from '../rules/formats/reading.ts';
import { Analysis, BoardSize, PointName, type Position } from './messages.ts';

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
  hidden: z.array(PointName).optional().describe('Covered points. They are given as empty, with a confidence of 0.'),
  inSquares: z.boolean().optional().describe('Whether the stones lie inside the squares.'),
  picture: PictureSize,
});
export type BoardScene = z.infer<typeof BoardScene>;

/** What the caller already knows about a picture of a board. */
export const BoardHints = z.object({
  size: BoardSize.optional(),
  corners: Quad.optional(),
  inSquares: z.boolean().optional().describe('Whether stones lie inside the squares, and not on the crossings.'),
  mayBePuzzle: z.boolean().optional().describe('Whether to refuse, as `no-grid`, a grid that could be a puzzle.'),
  keepDoubts: z.boolean().optional().describe('Whether to report doubtful points, instead of failing as `unsure`.'),
});
export type BoardHints = z.infer<typeof BoardHints>;

/** What an overlay shows beside the stones. */
export const BoardAdvice = Analysis.pick({ move: true, line: true, forbidden: true }).partial();
export type BoardAdvice = z.infer<typeof BoardAdvice>;

/** Unless it is given, whose move it is follows from the counts, since black begins. */
export function positionIn(board: Pick<BoardScene, 'rows' | 'confidences'>, toMove?: Colour): Position {
  const { black, white } = positionOf(pointsOf(board));
  toMove ??= (['black', 'white'] as const)[black.length - white.length];
  if (toMove) return { black, white, toMove };
  const counts = `${black.length} black and ${white.length} white`;
  throw new Failure('bad-input', `The stones, ${counts}, do not tell whose move it is; say who is to move.`);
}
