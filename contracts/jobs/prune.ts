// Deleting jobs, which happens only when a person asks.
import { z } from 'zod';
import { Name } from '../messages/names.ts';
import { JobSummary } from './history.ts';

/** So that a reply fits into one message of the bus. */
export const MOST_PRUNED = 2000;

export const PruneRequest = z
  .object({
    jobs: z.array(Name).max(MOST_PRUNED).optional().describe('Only these; each must have ended.'),
    olderThanDays: z.number().min(0).max(36_500).optional().describe('Only jobs that ended so long ago.'),
    rig: Name.optional().describe("Only this rig's jobs."),
    picturesOnly: z.boolean().default(false).describe('Whether the journals stay.'),
    confirm: z.boolean().default(false).describe('Without it nothing is deleted, and the reply says what would be.'),
  })
  .refine(({ jobs, olderThanDays }) => (jobs ?? olderThanDays) !== undefined, 'expected jobs, olderThanDays or both');
export type PruneRequest = z.infer<typeof PruneRequest>;

export const PrunedJob = JobSummary.pick({ job: true, rig: true, game: true, updatedAt: true }).extend({
  pictures: z.int(),
  bytes: z.int().describe('Of its pictures.'),
});
export type PrunedJob = z.infer<typeof PrunedJob>;

export const Pruning = z.object({
  deleted: z.boolean().describe('False if this only says what would be deleted.'),
  picturesOnly: z.boolean(),
  jobs: z.array(PrunedJob).describe('Oldest first.'),
  more: z.int().describe('How many further jobs match, and are left for another request.'),
});
export type Pruning = z.infer<typeof Pruning>;
