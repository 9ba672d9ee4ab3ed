import { z } from 'zod';
import { Frame } from '../../../contracts/pictures/frame.ts';
import { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { Hint } from './hint.ts';
import { Corrections, Decision, Preset, Puzzle, Scene } from './scene.ts';

export const WantsHint = z.boolean().optional().describe('Whether to give a hint, and draw only that.');

export const PhotoAnswer = z.object({
  scene: Scene,
  decision: Decision,
  hint: Hint.optional(),
  overlay: z.string().describe('The path of the photo with the answer drawn over it.'),
  frame: Frame.describe('The photo itself, which can be corrected.'),
});
export type PhotoAnswer = z.infer<typeof PhotoAnswer>;

/** The game and the size are those of the refusal's `doubt`. */
export const PhotoCorrections = Scene.pick({ game: true, width: true, height: true }).extend({
  corrections: Corrections,
  preset: Preset.optional(),
  hint: WantsHint,
});
export type PhotoCorrections = z.infer<typeof PhotoCorrections>;

export const TextAnswer = z.object({
  puzzle: Puzzle.extend(GridSize.shape),
  decision: Decision,
  hint: Hint.optional(),
  drawing: z.string().describe('The solved grid, or the hint, as lines of text.'),
  notes: z.array(z.string()).describe('What a person must know to use the answer.'),
});
export type TextAnswer = z.infer<typeof TextAnswer>;
