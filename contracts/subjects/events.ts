import { z } from 'zod';
import { JobEvent } from '../jobs/job.ts';
import { LogRecord } from '../lab/health.ts';
import { Collision } from '../lab/simulation.ts';
import type { Topic } from '../messages/contract.ts';
import { MotionReport } from '../rig/motion.ts';
import { RigStatus } from '../rig/rig.ts';
import { Nothing } from './parts.ts';
import { dealTable } from './simulator.ts';

export const jobJournal = {
  subject: 'tablehand.event.{rig}.job.{job}.{type}',
  access: 'viewer',
  summary: "A job's journal: what was seen, decided and done.",
  message: JobEvent,
} as const satisfies Topic;

export const jobPruned = {
  subject: 'tablehand.event.{rig}.pruned',
  access: 'viewer',
  summary: 'The job that the envelope names was deleted, or its pictures were, because a person asked.',
  message: z.object({ picturesOnly: z.boolean() }),
} as const satisfies Topic;

export const motionEnded = {
  subject: 'tablehand.event.{rig}.motion',
  access: 'viewer',
  summary: 'A motion came to rest or is about to end, or it was cut short or was refused.',
  message: MotionReport,
} as const satisfies Topic;

export const rigChanged = {
  subject: 'tablehand.event.{rig}.status',
  access: 'viewer',
  summary: 'The rig went offline, came online, was stopped or was reset.',
  message: RigStatus,
} as const satisfies Topic;

export const calibrating = {
  subject: 'tablehand.event.{rig}.calibration',
  access: 'viewer',
  summary: 'A calibration has looked from one more point, or has its result.',
  message: z.object({ done: z.int(), total: z.int(), residualMm: z.number().optional() }),
} as const satisfies Topic;

export const buttonPressed = {
  subject: 'tablehand.event.{rig}.button',
  access: 'viewer',
  summary: 'A person pressed the rig\'s "I have moved" button.',
  message: Nothing,
} as const satisfies Topic;

export const tableDealt = {
  subject: 'tablehand.event.{rig}.dealt',
  access: 'viewer',
  summary: 'The simulated table was set.',
  message: dealTable.reply,
} as const satisfies Topic;

export const collided = {
  subject: 'tablehand.event.{rig}.collision',
  access: 'viewer',
  summary: 'The simulated head hit something.',
  message: Collision,
} as const satisfies Topic;

export const logged = {
  subject: 'tablehand.log.{service}.{level}',
  access: 'teacher',
  summary: "A line of a service's log.",
  message: LogRecord,
} as const satisfies Topic;
