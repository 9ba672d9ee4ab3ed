// Clearing a pile as a job: what its journal says, and what that adds up to.
import { z } from 'zod';
import type { Job, JobEvent } from '../../../contracts/jobs/job.ts';
import { Quad } from '../../../contracts/messages/geometry.ts';
import { Frame } from '../../../contracts/pictures/frame.ts';
import { PilePlan, PileScene, StickId } from './scene.ts';

const FULL_GAME = 41;

/** How the simulator lays a pile. */
export const PileDeal = z.object({
  count: z.int().min(1).max(FULL_GAME).default(12),
  drop: z.enum(['scattered', 'bundle']).default('scattered').describe('Dropped one by one, or stood up and let go.'),
});
export type PileDeal = z.infer<typeof PileDeal>;

const Lifter = z.enum(['person', 'robot']);

export const ClearingEvent = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('pile-seen'),
    frame: Frame,
    area: Quad.optional().describe('The part of the frame that was read; all of it if absent.'),
    pile: PileScene.optional().describe('Absent once the table is bare. A stick keeps its id from look to look.'),
    plan: PilePlan.optional(),
  }),
  z.object({ type: z.literal('reaching'), stick: StickId, by: Lifter }),
  z.object({ type: z.literal('lifted'), stick: StickId, by: Lifter }),
  z.object({ type: z.literal('missed'), stick: StickId }),
  z.object({ type: z.literal('disturbed'), sticks: z.array(StickId).min(1) }),
]);
export type ClearingEvent = z.infer<typeof ClearingEvent>;

export const Clearing = z.object({
  pile: PileScene.optional().describe("As last seen, in the pixels of the job's frame."),
  plan: PilePlan.optional(),
  next: StickId.optional().describe('The stick that is being lifted, until the camera has seen what became of it.'),
  moved: z.array(StickId).describe('The sticks that the latest lift moved.'),
  lastId: z.int().describe('The highest id that a stick has had.'),
  lifted: z.int(),
  misses: z.int(),
  disturbances: z.int().describe('The lifts after which the camera saw another stick elsewhere.'),
});
export type Clearing = z.infer<typeof Clearing>;

export type SticksJob = Job & { clearing?: Clearing };

export const newClearing = (): Clearing => ({ moved: [], lastId: 0, lifted: 0, misses: 0, disturbances: 0 });

export function advanceClearing(clearing: Clearing, event: ClearingEvent | JobEvent): Clearing {
  // oxlint-disable-next-line switch-exhaustiveness-check -- The core sees to the entries that every job has.
  switch (event.type) {
    case 'pile-seen': {
      const lastId = Math.max(clearing.lastId, ...(event.pile?.sticks ?? []).map(({ id }) => id));
      return { ...clearing, pile: event.pile, plan: event.plan, next: undefined, lastId };
    }
    case 'reaching':
      return { ...clearing, next: event.stick };
    case 'lifted':
      return { ...clearing, next: undefined, moved: [], lifted: clearing.lifted + 1 };
    case 'missed':
      return { ...clearing, next: undefined, moved: [], misses: clearing.misses + 1 };
    case 'disturbed':
      return { ...clearing, moved: event.sticks, disturbances: clearing.disturbances + 1 };
    default:
      return clearing;
  }
}

export const tallyOf = ({ lifted, misses, disturbances }: Clearing) => ({ lifted, misses, disturbances });
