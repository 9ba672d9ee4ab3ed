import { z } from 'zod';
import { Frame } from '../../../contracts/pictures/frame.ts';
import { COLOURS } from '../rules/board.ts';
import { Analysis } from './messages.ts';
import { BoardScene } from './scene.ts';

export const BoardAnswer = z.object({
  scene: BoardScene,
  toMove: z.enum(COLOURS),
  analysis: Analysis,
  overlay: z.string().describe('The path of the photo with the answer drawn over it.'),
  frame: Frame.describe('The photo itself.'),
});
export type BoardAnswer = z.infer<typeof BoardAnswer>;
