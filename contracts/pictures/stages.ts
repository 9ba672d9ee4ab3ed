// What vision saw on its way through a picture, for a person who wants to know why it read it as it did.
import { z } from 'zod';
import { Hints, Scene } from '../../games/puzzles/schemas/scene.ts';
import { Quad } from '../messages/geometry.ts';
import { Game } from '../messages/names.ts';
import { Problem } from '../messages/problem.ts';
import { Frame } from './frame.ts';
import { GridSize } from './grid-size.ts';

export const STAGES = ['threshold', 'grid', 'rectified', 'classes'] as const;
export type StageName = (typeof STAGES)[number];

/** The readers, in the order in which they are tried on a picture of an unnamed game. */
export const READER_NAMES = ['puzzle', 'board', 'sticks'] as const;
export type ReaderName = (typeof READER_NAMES)[number];

export const readerOf = (game: string): ReaderName =>
  game === 'gomoku' ? 'board' : game === 'sticks' ? 'sticks' : 'puzzle';

export const Stage = z.object({
  name: z.enum(STAGES),
  note: z.string().describe('What the picture shows, or why there is none.'),
  frame: Frame.optional().describe('Absent if the reader skipped this stage, or did not get so far.'),
});
export type Stage = z.infer<typeof Stage>;

export const Attempt = z.object({
  reader: z.enum(READER_NAMES),
  found: z.string().optional().describe('What it read, in a few words.'),
  error: Problem.optional(),
  stages: z.array(Stage),
  refusals: z.array(z.string()).describe('Why each grid that was tried was turned down.'),
});
export type Attempt = z.infer<typeof Attempt>;

export const StageHints = z.object({
  game: Game.optional().describe('Worked out if absent.'),
  id: Hints.shape.id,
  size: GridSize.optional(),
  corners: Quad.optional().describe('Of the grid; for sticks, of the area in which they lie.'),
  inSquares: z.boolean().optional(),
});
export type StageHints = z.infer<typeof StageHints>;

export const Inspection = z.object({
  frame: Frame,
  attempts: z.array(Attempt).describe('Of the reader that knew the picture; of all that were asked, if none did.'),
  scene: Scene.optional().describe('A puzzle that was read, before the rules have checked it.'),
});
export type Inspection = z.infer<typeof Inspection>;
