import type { Job, JobEvent } from '../../../contracts/jobs/job.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { readPuzzle } from '../reading.ts';
import type { Correction } from '../schemas/scene.ts';

/** What a paused job has seen, once a person has put its doubts right. From then on its clues are known. */
export async function correctedSight(bus: Bus, paused: Job | undefined, corrections: Correction[]): Promise<JobEvent> {
  const doubt = paused?.state === 'paused' ? paused.error?.doubt : undefined;
  if (!doubt?.frame) throw new Failure('not-found', 'The rig has no job that is paused over a doubtful reading.');
  const { frame, game, width, height } = doubt;
  if (game === 'fifteen' || paused!.scene) {
    throw new Failure('bad-input', 'What has been played is read afresh at every look; shade any glare, and resume.');
  }
  const hints = { game, size: { width, height }, corrections };
  return {
    type: 'seen',
    frame,
    scene: await readPuzzle({ bus, address: { rig: paused!.rig, job: paused!.job } }, frame, hints),
  };
}
