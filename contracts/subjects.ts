import { z } from 'zod';
import type { Call, Topic } from './contract.ts';
import { LogRecord } from './health.ts';
import { Job, JobEvent } from './job.ts';
import { Motion, MotionReport } from './motion.ts';
import { Game, Name } from './names.ts';
import { RigGeometry, RigStatus } from './rig.ts';
import { Decision, Frame, Hints, Puzzle, Scene } from './scene.ts';
import { Collision, Deal, Faults, WorldReport } from './simulation.ts';

const Nothing = z.object({});
const OnRig = z.object({ rig: Name });

export const readFrame = {
  subject: 'tablehand.rpc.vision.read',
  summary: 'Reads the puzzle in a frame.',
  request: z.object({ frame: Frame, hints: Hints.default({}) }),
  reply: z.object({ scene: Scene }),
  deadlineMs: 20_000,
} as const satisfies Call;

export const drawOverlay = {
  subject: 'tablehand.rpc.vision.overlay',
  summary: 'Draws a solution over a frame, and stores it as a new JPEG frame.',
  request: z.object({ frame: Frame, scene: Scene, decision: Decision }),
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
} as const satisfies Call;

export const solvePuzzle = {
  subject: 'tablehand.rpc.solver.solve',
  summary: 'Solves a puzzle, and lists the gestures that remain.',
  request: z.object({ puzzle: Puzzle, budgetMs: z.int().min(1).max(25_000).default(10_000) }),
  reply: z.object({ decision: Decision }),
  deadlineMs: 30_000,
  cancellable: true,
} as const satisfies Call;

export const startJob = {
  subject: 'tablehand.rpc.planner.play',
  summary: "Starts a job on a rig. It takes the place of the rig's paused job.",
  request: OnRig.extend({ game: Game }),
  reply: Job,
  deadlineMs: 10_000,
} as const satisfies Call;

export const pauseJob = {
  subject: 'tablehand.rpc.planner.pause',
  summary: "Pauses the rig's job once the motion under way has ended.",
  request: OnRig,
  reply: Job,
  deadlineMs: 60_000,
} as const satisfies Call;

export const resumeJob = {
  subject: 'tablehand.rpc.planner.resume',
  summary: "Resumes the rig's paused job, which looks before it acts.",
  request: OnRig,
  reply: Job,
  deadlineMs: 10_000,
} as const satisfies Call;

export const moveRig = {
  subject: 'tablehand.rpc.rig.{rig}.move',
  summary: 'Runs a motion, and replies at rest. Only the holder of the planner lease may ask.',
  request: Motion,
  reply: MotionReport,
  deadlineMs: 180_000,
} as const satisfies Call;

export const stopRig = {
  subject: 'tablehand.rpc.rig.{rig}.stop',
  summary: 'Halts the rig ahead of every queue, and keeps it still until a reset.',
  request: z.object({ reason: z.string().max(200).default('a person asked') }),
  reply: RigStatus,
  deadlineMs: 5000,
} as const satisfies Call;

export const resetRig = {
  subject: 'tablehand.rpc.rig.{rig}.reset',
  summary: 'Lifts a stop. Nothing moves.',
  request: Nothing,
  reply: RigStatus,
  deadlineMs: 5000,
} as const satisfies Call;

export const captureFrame = {
  subject: 'tablehand.rpc.rig.{rig}.capture',
  summary: 'Stores a picture that was taken after the request.',
  request: Nothing,
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
} as const satisfies Call;

export const describeRig = {
  subject: 'tablehand.rpc.rig.{rig}.describe',
  summary: "The rig's state, travel, tool and calibration.",
  request: Nothing,
  reply: z.object({ status: RigStatus, geometry: RigGeometry }),
  deadlineMs: 5000,
} as const satisfies Call;

/** Outside `tablehand.>`, where several requests a second would bury the job. */
export const liveView = {
  subject: 'tablehand-live.{rig}.frame',
  summary: 'A small, recent picture that is not stored.',
  request: Nothing,
  reply: z.object({ jpegBase64: z.string() }),
  deadlineMs: 10_000,
} as const satisfies Call;

export const dealTable = {
  subject: 'tablehand.rpc.simulator.{rig}.deal',
  summary: 'Lays a phone with a fresh puzzle on the simulated bed.',
  request: Deal,
  reply: Deal.required({ id: true, seed: true }),
  deadlineMs: 60_000,
} as const satisfies Call;

export const injectFaults = {
  subject: 'tablehand.rpc.simulator.{rig}.faults',
  summary: 'Changes how unreliable the simulated world is. Fields that are left out stay as they are.',
  request: Faults.partial(),
  reply: Faults,
  deadlineMs: 5000,
} as const satisfies Call;

export const inspectWorld = {
  subject: 'tablehand.rpc.simulator.{rig}.inspect',
  summary: 'The truth about the simulated world, for people and tests.',
  request: Nothing,
  reply: WorldReport,
  deadlineMs: 5000,
} as const satisfies Call;

export const judgeTable = {
  subject: 'tablehand.rpc.simulator.{rig}.judge',
  summary: 'Asks the real puzzle app whether its last move solved the puzzle.',
  request: Nothing,
  reply: z.object({ solved: z.boolean() }),
  deadlineMs: 20_000,
} as const satisfies Call;

export const jobJournal = {
  subject: 'tablehand.event.{rig}.job.{job}.{type}',
  summary: "A job's journal: what was seen, decided and done.",
  message: JobEvent,
} as const satisfies Topic;

export const motionEnded = {
  subject: 'tablehand.event.{rig}.motion',
  summary: 'A motion came to rest, was cut short or was refused.',
  message: MotionReport,
} as const satisfies Topic;

export const rigChanged = {
  subject: 'tablehand.event.{rig}.status',
  summary: 'The rig went offline, came online, was stopped or was reset.',
  message: RigStatus,
} as const satisfies Topic;

export const tableDealt = {
  subject: 'tablehand.event.{rig}.dealt',
  summary: 'The simulated table was set.',
  message: dealTable.reply,
} as const satisfies Topic;

export const collided = {
  subject: 'tablehand.event.{rig}.collision',
  summary: 'The simulated head hit something.',
  message: Collision,
} as const satisfies Topic;

export const logged = {
  subject: 'tablehand.log.{service}.{level}',
  summary: "A line of a service's log.",
  message: LogRecord,
} as const satisfies Topic;
