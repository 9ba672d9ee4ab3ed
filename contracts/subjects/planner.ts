import { z } from 'zod';
import { withGames } from '../games/installed.ts';
import { Job } from '../jobs/job.ts';
import { PruneRequest, Pruning } from '../jobs/prune.ts';
import { CommonStart } from '../lab/operator.ts';
import type { Call } from '../messages/contract.ts';
import { Point } from '../messages/geometry.ts';
import { HomeRequest, JogRequest, Lesson, Placement } from '../rig/bring-up.ts';
import { CameraModel } from '../rig/camera-model.ts';
import { Pose } from '../rig/motion.ts';
import { MeasureRequest, NextQuestion, PhoneReport } from '../rig/phone.ts';
import { Positioning } from '../rig/rig.ts';
import { Nothing, OnRig } from './parts.ts';

const Position = z.object({ position: Pose.partial().describe('Of the axes that are homed.') });

export const startJob = {
  subject: 'tablehand.rpc.planner.play',
  access: 'student',
  summary: "Starts a job on a rig. It takes the place of the rig's paused job, unless `replaces` says otherwise.",
  request: withGames(CommonStart, 'settings'),
  reply: Job,
  deadlineMs: 10_000,
} as const satisfies Call;

export const admitJob = {
  subject: 'tablehand.rpc.planner.admit',
  access: 'student',
  summary: 'Refuses whatever a start would refuse, and changes nothing. Ask it before setting the table.',
  request: startJob.request,
  reply: Nothing,
  deadlineMs: 10_000,
} as const satisfies Call;

export const pruneJobs = {
  subject: 'tablehand.rpc.planner.prune',
  access: 'teacher',
  summary: 'Lists jobs that have ended and, if told to, deletes them or their pictures.',
  request: PruneRequest,
  reply: Pruning,
  deadlineMs: 1_800_000,
  cancellable: true,
} as const satisfies Call;

export const pauseJob = {
  subject: 'tablehand.rpc.planner.pause',
  access: 'job-owner',
  summary: "Pauses the rig's job once the motion under way has ended.",
  request: OnRig,
  reply: Job,
  deadlineMs: 60_000,
} as const satisfies Call;

export const resumeJob = {
  subject: 'tablehand.rpc.planner.resume',
  access: 'job-owner',
  summary: "Resumes the rig's paused job, which looks before it acts.",
  request: OnRig,
  reply: Job,
  deadlineMs: 10_000,
} as const satisfies Call;

export const homeRig = {
  subject: 'tablehand.rpc.planner.home',
  access: 'rig-owner',
  summary: "Finds the rig's position as its profile says. Z is homed only if it is unknown, or the bed is empty.",
  request: OnRig.extend(HomeRequest.shape),
  reply: Position,
  deadlineMs: 300_000,
} as const satisfies Call;

export const jogRig = {
  subject: 'tablehand.rpc.planner.jog',
  access: 'rig-owner',
  summary: 'Moves the head or works the tool, for a person who is watching.',
  request: OnRig.extend(JogRequest.shape),
  reply: Position,
  deadlineMs: 180_000,
} as const satisfies Call;

export const teachRig = {
  subject: 'tablehand.rpc.planner.teach',
  access: 'rig-owner',
  summary: 'Stores what a person found by jogging.',
  request: OnRig.extend({ lesson: Lesson }),
  reply: Position,
  deadlineMs: 180_000,
} as const satisfies Call;

export const pointHead = {
  subject: 'tablehand.rpc.planner.point',
  access: 'rig-owner',
  summary: 'Lifts the head clear, and brings it over what this pixel of the present view shows.',
  request: OnRig.extend({ pixel: Point }),
  reply: Position.extend({
    part: z.enum(['tip', 'marker']).describe("What is there now: the head's marker, until the rig is calibrated."),
  }),
  deadlineMs: 180_000,
} as const satisfies Call;

export const measureByPhone = {
  subject: 'tablehand.rpc.planner.measure',
  access: 'rig-owner',
  summary:
    'Lowers the stylus by at most 1.5 mm more than the gap. If the phone feels it, measures and stores the rest.',
  request: OnRig.extend(MeasureRequest.shape),
  reply: z.object({ isMeasured: z.boolean().describe('False if the phone has felt nothing yet.') }),
  deadlineMs: 600_000,
  cancellable: true,
} as const satisfies Call;

export const hearPhone = {
  subject: 'tablehand.rpc.planner.phone',
  access: 'teacher',
  summary: "Takes the answer of a phone's measuring page, and replies with the next question within 2 s.",
  request: OnRig.extend(PhoneReport.shape),
  reply: NextQuestion,
  deadlineMs: 10_000,
} as const satisfies Call;

export const checkPhone = {
  subject: 'tablehand.rpc.planner.phone-state',
  access: 'rig-owner',
  summary: "Whether a phone shows the rig's measuring page.",
  request: OnRig,
  reply: z.object({ isListening: z.boolean() }),
  deadlineMs: 5000,
} as const satisfies Call;

export const calibrateRig = {
  subject: 'tablehand.rpc.planner.calibrate',
  access: 'rig-owner',
  summary: 'Visits a grid of points while the camera tracks the markers, and stores the result.',
  request: OnRig,
  reply: CameraModel,
  deadlineMs: 1_800_000,
  cancellable: true,
} as const satisfies Call;

export const locatePixels = {
  subject: 'tablehand.rpc.planner.locate',
  access: 'job-owner',
  summary: 'Turns pixels of the present view into points of the table, at the touch height. Nothing moves.',
  request: OnRig.extend({ pixels: z.array(Point).max(1000) }),
  reply: z.object({ points: z.array(Point) }),
  deadlineMs: 60_000,
} as const satisfies Call;

export const placeTool = {
  subject: 'tablehand.rpc.planner.place',
  access: 'rig-owner',
  summary: 'Brings the tip over a point of the table, corrected by camera where the machine needs that.',
  request: OnRig.extend({
    at: Point,
    touch: z.boolean().default(false).describe('Whether to go down to the touch height, and up again.'),
    positioning: Positioning.optional().describe("In place of the profile's."),
  }),
  reply: Placement,
  deadlineMs: 300_000,
} as const satisfies Call;
