import { z } from 'zod';
import { Frame } from '../../../contracts/pictures/frame.ts';
import { Corrections, Decision, Scene } from './scene.ts';

export const PhotoAnswer = z.object({
  scene: Scene,
  decision: Decision,
  overlay: z.string().describe('The path of the photo with the answer drawn over it.'),
  frame: Frame.describe('The photo itself, which can be corrected.'),
});
export type PhotoAnswer = z.infer<typeof PhotoAnswer>;

/** The game and the size are those of the refusal's `doubt`. */
export const PhotoCorrections = Scene.pick({ game: true, width: true, height: true }).extend({
  corrections: Corrections,
});
export type PhotoCorrections = z.infer<typeof PhotoCorrections>;
