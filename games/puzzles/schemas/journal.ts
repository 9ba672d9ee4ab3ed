// Solving a puzzle as a job: what its journal says, and what that adds up to.
import { z } from 'zod';
import type { Job, JobEvent } from '../../../contracts/jobs/job.ts';
import { Point } from '../../../contracts/messages/geometry.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { Frame } from '../../../contracts/pictures/frame.ts';
import { Gesture } from '../../../contracts/rig/gesture.ts';
import { Decision, Preset, Scene } from './scene.ts';

export const Purpose = z.enum(['probe', 'solve', 'mend', 'finish']);
export type Purpose = z.infer<typeof Purpose>;

const Path = z
  .array(Point)
  .describe('Where the stylus is yet to touch, in grid units: one point for each touch, in order.');

export const PuzzleEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('seen'), frame: Frame, scene: Scene }),
  z.object({ type: z.literal('decided'), decision: Decision }),
  z.object({
    type: z.literal('program-answered'),
    program: Name,
    ms: z.number(),
    gesture: Gesture.optional().describe('Its move; absent if it gave the solution.'),
  }),
  z.object({
    type: z.literal('planned'),
    purpose: Purpose,
    gestures: z.int(),
    travelMm: z.number(),
    path: Path.optional(),
  }),
]);
export type PuzzleEvent = z.infer<typeof PuzzleEvent>;

export const PuzzleSettings = z.object({ preset: Preset.optional() });

export const PuzzleState = PuzzleSettings.extend({ scene: Scene.optional(), path: Path.optional() });
export type PuzzleJob = Job & z.infer<typeof PuzzleState>;

export function advancePuzzle(job: PuzzleJob, event: PuzzleEvent | JobEvent): Partial<PuzzleJob> | undefined {
  if (event.type === 'seen') return { scene: event.scene, path: undefined };
  if (event.type === 'decided') return { gesturesLeft: event.decision.gestures.length };
  if (event.type === 'planned') return { path: event.path };
  return event.type === 'acted' ? { path: job.path?.slice(event.gestures) } : undefined;
}
