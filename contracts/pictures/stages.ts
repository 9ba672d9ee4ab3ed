// What vision saw on its way through a picture, for a person who wants to know why it read it as it did.
import { z } from 'zod';
import { KnownGame } from '../games/installed.ts';
import { Quad } from '../messages/geometry.ts';
import { Problem } from '../messages/problem.ts';
import { Frame } from './frame.ts';
import { GridSize } from './grid-size.ts';

export const STAGES = ['threshold', 'grid', 'rectified', 'classes'] as const;
export type StageName = (typeof STAGES)[number];

export const Stage = z.object({
  name: z.enum(STAGES),
  title: z.string(),
  note: z.string().describe('What the picture shows, or why there is none.'),
  frame: Frame.optional().describe('Absent if the reader skipped this stage, or did not get so far.'),
});
export type Stage = z.infer<typeof Stage>;

export const Attempt = z.object({
  reader: z.string(),
  title: z.string(),
  family: z.string().describe('The plug-in whose reader it is.'),
  found: z.string().optional().describe('What it read, in a few words.'),
  error: Problem.optional(),
  stages: z.array(Stage),
  refusals: z.array(z.string()).describe('Why each grid that was tried was turned down.'),
});
export type Attempt = z.infer<typeof Attempt>;

export const StageHints = z.object({
  game: KnownGame.optional().describe('Worked out if absent.'),
  id: z.string().max(20_000).optional().describe('The ID of the very game that must be in view.'),
  size: GridSize.optional(),
  corners: Quad.optional().describe('Of the grid, or of the area in which the things lie.'),
  inSquares: z.boolean().optional().describe('Whether things lie inside the squares, and not on the crossings.'),
});
export type StageHints = z.infer<typeof StageHints>;

export const Inspection = z.object({
  frame: Frame,
  attempts: z.array(Attempt).describe('Of the reader that knew the picture; of all that were asked, if none did.'),
  scene: z.looseObject({}).optional().describe('What was read, before the rules have checked it.'),
});
export type Inspection = z.infer<typeof Inspection>;
