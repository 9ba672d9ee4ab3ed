import { z } from 'zod';
import { DuelSettings } from '../games/duel.ts';
import { KnownGame, withGames } from '../games/installed.ts';
import { Job, JobLabel, Replaces } from '../jobs/job.ts';
import { Queueing, Ticket } from '../jobs/queue.ts';
import { Game, Name } from '../messages/names.ts';
import { JobPrograms } from '../programs/program.ts';
import { BedMarker } from '../rig/camera-model.ts';
import { ScreenMeasures } from '../rig/phone.ts';
import { RigDescription, RigStatus } from '../rig/rig.ts';
import { Fault, Health } from './health.ts';
import { CommonDeal } from './simulation.ts';

export const RigOverview = RigStatus.extend({
  simulated: z.boolean(),
  manual: z.boolean().describe('Whether a person makes the moves.'),
  games: z.array(Game).describe('Those that it can play.'),
  camera: RigDescription.shape.camera,
  job: Job.optional(),
  queue: z.object({ length: z.int(), next: Ticket }).optional().describe('While any job waits for the rig.'),
});
export type RigOverview = z.infer<typeof RigOverview>;

export const RigSetUp = RigDescription.extend({
  touched: z.array(BedMarker).describe('The bed markers that the tip has touched since the last calibration.'),
  screen: ScreenMeasures.optional().describe('What a phone has measured.'),
  hasTaughtArea: z.boolean().optional(),
  lastStep: z.string().optional().describe('The one that can be undone next.'),
});
export type RigSetUp = z.infer<typeof RigSetUp>;

export const LabOverview = Health.extend({ rigs: z.array(RigOverview), faults: z.array(Fault) });
export type LabOverview = z.infer<typeof LabOverview>;

/** What every request to begin a job has. */
const Beginning = z.object({
  game: KnownGame,
  replaces: Replaces,
  label: JobLabel,
  programs: JobPrograms.optional(),
  duel: DuelSettings.optional().describe('For a teacher: two programs play each other.'),
});

export const CommonStart = z.object({ rig: Name, ...Beginning.shape });

const CommonPlay = CommonDeal.extend({
  ...Beginning.shape,
  deal: z.boolean().default(true).describe('On a simulated rig, whether to set the table first.'),
});
export const PlayOnRig = withGames(CommonPlay.extend({ rig: Name }), 'settings', 'deal');
export const PlayRequest = withGames(CommonPlay, 'settings', 'deal');
export type PlayRequest = z.infer<typeof PlayRequest>;

export const CommonQueueRequest = CommonPlay.omit({ replaces: true }).extend(Queueing.shape);
export const QueueRequest = withGames(CommonQueueRequest, 'settings', 'deal');
export type QueueRequest = z.infer<typeof QueueRequest>;

export const PhotoQuery = withGames(
  z.object({ game: KnownGame.optional().describe('Worked out if absent.') }),
  'photoQuery',
);
export type PhotoQuery = z.infer<typeof PhotoQuery>;
