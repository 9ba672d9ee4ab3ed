// A job's place in the queue of a rig. Its journal begins only when its turn has come.
import { z } from 'zod';
import type { ErrorCode } from '../messages/failure.ts';
import { Name, Time } from '../messages/names.ts';
import { Problem } from '../messages/problem.ts';
import { CommonJob, type Job } from './job.ts';

export const MOST_WAITING_OF_OWNER = 20;
export const MOST_WAITING = 1000;

export const LimitS = z.int().min(1).max(86_400);

/** What a request to queue has, beyond a request to play. */
export const Queueing = z.object({
  limitS: LimitS.optional().describe("How long the job may keep the rig, pauses included. The lab's limit if absent."),
  key: Name.optional().describe('Makes it safe to ask again: the same owner, rig and key give the same job.'),
});
export type Queueing = z.infer<typeof Queueing>;

export const Ticket = CommonJob.pick({
  job: true,
  rig: true,
  game: true,
  owner: true,
  label: true,
  outcome: true,
}).extend({
  state: z
    .enum(['waiting', 'called', 'running', 'ended'])
    .describe('A job is called when its turn has come on a real table, until that table is ready.'),
  limitS: LimitS,
  queuedAt: Time,
  startedAt: Time.optional().describe('Absent if it never had the rig.'),
  endsBy: Time.optional().describe('When its limit runs out.'),
  endedAt: Time.optional(),
  error: Problem.optional().describe('Why it did not end well.'),
  place: z.int().optional().describe('1 for the job that is next.'),
  waitMs: z.int().optional().describe('An estimate, from how long the latest jobs on this rig took.'),
});
export type Ticket = z.infer<typeof Ticket>;

export const Queue = z.object({
  rig: Name,
  running: Ticket.optional().describe('The job that has the rig, if it has a time limit.'),
  waiting: z.array(Ticket).describe('In the order in which they will start, unless other owners join.'),
  length: z.int().describe('How many jobs wait.'),
  ended: z.array(Ticket).describe('The last few, newest first.'),
  holdUp: Problem.optional().describe('Why the next job cannot start, other than that a job is running.'),
  limitS: LimitS.describe("The lab's time limit. Only a teacher may ask for more."),
});
export type Queue = z.infer<typeof Queue>;

const LABS_TROUBLE: string[] = [
  'interrupted',
  'no-broker',
  'unavailable',
  'timeout',
  'stale-motion',
] satisfies ErrorCode[];

/** Through no fault of its own or of the table. On a simulated rig, the queue resumes such a job. */
export const isPausedByLab = ({ state, error }: Job): boolean =>
  state === 'paused' && LABS_TROUBLE.includes(error!.code);

/** A job that has no journal, since it waits for its turn or left the queue before that. */
export function jobBeforeStart({ job, rig, game, owner, label, outcome, error, queuedAt, endedAt }: Ticket): Job {
  const times = { startedAt: queuedAt, updatedAt: endedAt ?? queuedAt };
  const state = outcome ? 'ended' : 'queued';
  return { job, rig, game, owner, label, state, ...times, gesturesMade: 0, gesturesLeft: 0, outcome, error };
}
