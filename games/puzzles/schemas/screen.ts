// What the camera tells of a phone's screen without reading it.
import { z } from 'zod';
import { Point, Quad } from '../../../contracts/messages/geometry.ts';
import { Frame } from '../../../contracts/pictures/frame.ts';
import { GridSize } from '../../../contracts/pictures/grid-size.ts';

const GridInFrame = z.object({ frame: Frame, corners: Quad });

export const ScreenQuery = z.object({
  size: GridSize,
  before: GridInFrame.describe('A picture that was read.'),
  now: GridInFrame.describe('A later one, and where the grid should be in it. The head may hide much of it.'),
  touched: z
    .object({ at: Point, isTyped: z.boolean() })
    .optional()
    .describe('The one place that should have changed, in grid units, and whether by a digit.'),
});
export type ScreenQuery = z.infer<typeof ScreenQuery>;

export const ScreenReport = z.object({
  isInPlace: z.boolean().describe('Whether the same grid is there, neither shifted nor turned.'),
  isDimmed: z.boolean().describe('As Android dims all that lies behind a dialog.'),
  hasTouchTaken: z.boolean().optional().describe('Whether the place that was touched is in view, and has changed.'),
});
export type ScreenReport = z.infer<typeof ScreenReport>;
