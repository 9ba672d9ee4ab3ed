import { z } from 'zod';
import { COLOURS, RULES } from '../../games/gomoku/rules/board.ts';
import { Analysis } from '../../games/gomoku/schemas/messages.ts';
import { BoardScene } from '../../games/gomoku/schemas/scene.ts';
import { Corrections, Decision, Frame, Scene } from '../../games/puzzles/schemas/scene.ts';
import { PilePlan, PileScene } from '../../games/sticks/schemas/scene.ts';
import { Job, Replaces } from '../jobs/job.ts';
import { Game, PUZZLES } from '../messages/names.ts';
import { BedMarker } from '../rig/camera-model.ts';
import { RigDescription, RigStatus } from '../rig/rig.ts';
import { Health } from './health.ts';
import { Deal } from './simulation.ts';

export const RigOverview = RigStatus.extend({
  simulated: z.boolean(),
  manual: z.boolean().describe('Whether a person makes the moves.'),
  games: z.array(Game).describe('Those that it can play.'),
  camera: RigDescription.shape.camera,
  job: Job.optional(),
});
export type RigOverview = z.infer<typeof RigOverview>;

export const RigSetUp = RigDescription.extend({
  touched: z.array(BedMarker).describe('The bed markers that the tip has touched since the last calibration.'),
});
export type RigSetUp = z.infer<typeof RigSetUp>;

export const LabOverview = Health.extend({ rigs: z.array(RigOverview) });
export type LabOverview = z.infer<typeof LabOverview>;

export const PlayRequest = Deal.extend({
  deal: z.boolean().default(true).describe('On a simulated rig, whether to set the table first.'),
  replaces: Replaces,
});
export type PlayRequest = z.infer<typeof PlayRequest>;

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

export const BoardAnswer = z.object({
  scene: BoardScene,
  toMove: z.enum(COLOURS),
  analysis: Analysis,
  overlay: PhotoAnswer.shape.overlay,
});
export type BoardAnswer = z.infer<typeof BoardAnswer>;

export const PlannedPile = z.object({
  scene: PileScene,
  plan: PilePlan,
  dot: z.string().describe('The graph of who lies on whom, for Graphviz.'),
});
export type PlannedPile = z.infer<typeof PlannedPile>;

export const PileAnswer = PlannedPile.extend({
  photo: z.string().describe('The path of the photo as it was sent; a HEIC has become a JPEG.'),
  overlay: PhotoAnswer.shape.overlay,
});
export type PileAnswer = z.infer<typeof PileAnswer>;

export const PhotoQuery = z.object({
  game: z
    .enum([...PUZZLES, 'gomoku', 'sticks'])
    .optional()
    .describe('Worked out if absent.'),
  rule: z.enum(RULES).optional().describe("Gomoku's; freestyle if absent."),
  toMove: z.enum(COLOURS).optional().describe('In Gomoku; told by the counts of stones if absent.'),
});
export type PhotoQuery = z.infer<typeof PhotoQuery>;
