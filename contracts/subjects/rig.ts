import { z } from 'zod';
import type { Call } from '../messages/contract.ts';
import { Turn } from '../pictures/browser-camera.ts';
import { Frame } from '../pictures/frame.ts';
import { Motion, MotionReport } from '../rig/motion.ts';
import { RigDescription, RigStatus } from '../rig/rig.ts';
import { Nothing } from './parts.ts';

export const moveRig = {
  subject: 'tablehand.rpc.rig.{rig}.move',
  access: 'lab',
  summary: 'Runs a motion, and replies at rest, unless it `goesOn`. Only the holder of the planner lease may ask.',
  request: Motion,
  reply: MotionReport,
  deadlineMs: 180_000,
} as const satisfies Call;

export const stopRig = {
  subject: 'tablehand.rpc.rig.{rig}.stop',
  access: 'viewer',
  summary:
    'Halts the rig ahead of every queue, and keeps it still until a reset. Replies at rest, or with not-stopped.',
  request: z.object({ reason: z.string().max(200).default('a person asked') }),
  reply: RigStatus,
  deadlineMs: 5000,
} as const satisfies Call;

export const stopEveryRig = {
  ...stopRig,
  subject: 'tablehand.rpc.rigs.stop',
  summary:
    'Stops every rig, for one who does not know their names. Each replies within a second, with pendingStop if it is not yet at rest.',
  broadcast: true,
} as const satisfies Call;

export const resetRig = {
  subject: 'tablehand.rpc.rig.{rig}.reset',
  access: 'rig-owner',
  summary: 'Lifts a stop. Nothing moves.',
  request: Nothing,
  reply: RigStatus,
  deadlineMs: 5000,
} as const satisfies Call;

export const captureFrame = {
  subject: 'tablehand.rpc.rig.{rig}.capture',
  access: 'student',
  summary: 'Stores a picture that was taken after the request.',
  request: Nothing,
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const describeRig = {
  subject: 'tablehand.rpc.rig.{rig}.describe',
  access: 'viewer',
  summary: "The rig's state, travel, tool and calibration.",
  request: Nothing,
  reply: RigDescription,
  deadlineMs: 5000,
} as const satisfies Call;

/** Outside `tablehand.>`, where several requests a second would bury the job. */
export const liveView = {
  subject: 'tablehand-live.{rig}.frame',
  access: 'viewer',
  summary: 'A small, recent picture that is not stored.',
  request: z.object({
    quick: z.boolean().default(false).describe("Whether the camera's own JPEG will do, at any size, if it is light."),
  }),
  reply: z.object({ jpegBase64: z.string() }),
  deadlineMs: 10_000,
} as const satisfies Call;

export const offerPicture = {
  subject: 'tablehand-live.{rig}.offer',
  access: 'teacher',
  summary: "Gives a picture to a rig whose camera is a browser's.",
  request: Turn.extend({ jpegBase64: z.string() }),
  reply: Turn,
  deadlineMs: 5000,
} as const satisfies Call;
