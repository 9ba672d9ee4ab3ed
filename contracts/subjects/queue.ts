import { z } from 'zod';
import { withGames } from '../games/installed.ts';
import { Job } from '../jobs/job.ts';
import { Queue, Ticket } from '../jobs/queue.ts';
import { CommonQueueRequest } from '../lab/operator.ts';
import type { Call, Topic } from '../messages/contract.ts';
import { Name } from '../messages/names.ts';
import { OnRig } from './parts.ts';

const OfJob = z.object({ job: Name });

export const enqueueJob = {
  subject: 'tablehand.rpc.planner.queue.add',
  access: 'student',
  summary: "Puts a job in a rig's queue. When its turn comes, a simulated rig sets the table first.",
  request: withGames(CommonQueueRequest.extend(OnRig.shape), 'settings', 'deal'),
  reply: Ticket,
  deadlineMs: 30_000,
} as const satisfies Call;

export const listQueue = {
  subject: 'tablehand.rpc.planner.queue.list',
  access: 'viewer',
  summary: 'The jobs that wait for a rig, in order, each with an estimate of its wait.',
  request: OnRig.extend({ most: z.int().min(0).optional().describe('How many of each list; all if absent.') }),
  reply: Queue,
  deadlineMs: 5000,
} as const satisfies Call;

export const findTicket = {
  subject: 'tablehand.rpc.planner.queue.find',
  access: 'viewer',
  summary: "A queued job's place in its queue, or what became of it, for a week.",
  request: OfJob,
  reply: Ticket,
  deadlineMs: 5000,
} as const satisfies Call;

export const confirmTable = {
  subject: 'tablehand.rpc.planner.queue.ready',
  access: 'job-owner',
  summary: 'Says that the real table is laid for the job whose turn it is, which starts at once.',
  request: OfJob,
  reply: Job,
  deadlineMs: 60_000,
} as const satisfies Call;

export const cancelJob = {
  subject: 'tablehand.rpc.planner.cancel',
  access: 'job-owner',
  summary: 'Takes a job out of its queue, or ends it once the motion under way has ended.',
  request: OfJob,
  reply: Job,
  deadlineMs: 120_000,
} as const satisfies Call;

export const queueChanged = {
  subject: 'tablehand.event.{rig}.queue',
  access: 'viewer',
  summary: "A job joined the rig's queue, was called to the table, lost its turn, started or ended.",
  message: Ticket,
} as const satisfies Topic;
