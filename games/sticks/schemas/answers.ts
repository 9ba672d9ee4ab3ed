import { z } from 'zod';
import { PilePlan, PileScene } from './scene.ts';

export const PlannedPile = z.object({
  scene: PileScene,
  plan: PilePlan,
  dot: z.string().describe('The graph of who lies on whom, for Graphviz.'),
});
export type PlannedPile = z.infer<typeof PlannedPile>;

export const PileAnswer = PlannedPile.extend({
  photo: z.string().describe('The path of the photo as it was sent; a HEIC has become a JPEG.'),
  overlay: z.string().describe('The path of the photo with the answer drawn over it.'),
});
export type PileAnswer = z.infer<typeof PileAnswer>;
