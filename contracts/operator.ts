import { z } from 'zod';
import { Health } from './health.ts';
import { Job } from './job.ts';
import { Game } from './names.ts';
import { RigStatus } from './rig.ts';
import { Decision, Scene } from './scene.ts';
import { Deal } from './simulation.ts';

export const RigOverview = RigStatus.extend({
  simulated: z.boolean(),
  manual: z.boolean().describe('Whether a person makes the moves.'),
  games: z.array(Game).describe('Those that it can play.'),
  job: Job.optional(),
});
export type RigOverview = z.infer<typeof RigOverview>;

export const LabOverview = Health.extend({ rigs: z.array(RigOverview) });
export type LabOverview = z.infer<typeof LabOverview>;

export const PlayRequest = Deal.extend({
  deal: z.boolean().default(true).describe('On a simulated rig, whether to set the table first.'),
});
export type PlayRequest = z.infer<typeof PlayRequest>;

export const PhotoAnswer = z.object({
  scene: Scene,
  decision: Decision,
  overlay: z.string().describe('The path of the photo with the answer drawn over it.'),
});
export type PhotoAnswer = z.infer<typeof PhotoAnswer>;
