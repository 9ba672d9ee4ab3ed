import { z } from 'zod';
import { HomeRequest, JogRequest, Lesson, Placement } from './bring-up.ts';
import { Turn } from './browser-camera.ts';
import { CameraModel, Sighting } from './camera-model.ts';
import type { Call, Topic } from './contract.ts';
import { Point, Quad } from './geometry.ts';
import { Invitation, InvitationRequest, JoinRequest } from './gomoku/guest.ts';
import { MatchAction, MatchSettings } from './gomoku/match.ts';
import { Analysis, MoveRequest } from './gomoku/messages.ts';
import { BoardAdvice, BoardHints, BoardScene } from './gomoku/scene.ts';
import { LogRecord } from './health.ts';
import { Job, JobEvent } from './job.ts';
import { Motion, MotionReport, Pose } from './motion.ts';
import { Game, Name } from './names.ts';
import { ScreenQuery, ScreenReport } from './puzzles/screen.ts';
import { Positioning, RigDescription, RigStatus } from './rig.ts';
import { Corrections, Decision, Frame, Hints, Puzzle, Scene } from './scene.ts';
import { Collision, Deal, Errand, Faults, WorldReport } from './simulation.ts';
import { Inspection, StageHints } from './stages.ts';
import { isPlanFor, Jaws, PilePlan, PileScene } from './sticks/scene.ts';
import { Change, Comparison, FoundStones, StoneSearch } from './surroundings.ts';

const Nothing = z.object({});
const OnRig = z.object({ rig: Name });
const Position = z.object({ position: Pose.partial().describe('Of the axes that are homed.') });

export const readFrame = {
  subject: 'tablehand.rpc.vision.read',
  summary: 'Reads the puzzle in a frame.',
  request: z.object({ frame: Frame, hints: Hints.default({}) }),
  reply: z.object({ scene: Scene }),
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const checkScreen = {
  subject: 'tablehand.rpc.vision.screen',
  summary: 'Tells whether a puzzle that was read is still on the screen and in its place.',
  request: ScreenQuery,
  reply: ScreenReport,
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const readBoard = {
  subject: 'tablehand.rpc.vision.gomoku.read',
  summary: 'Reads the Gomoku board in a frame.',
  request: z.object({ frame: Frame, hints: BoardHints.default({}) }),
  reply: z.object({ board: BoardScene }),
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const findStones = {
  subject: 'tablehand.rpc.vision.gomoku.stones',
  summary: 'Finds the stones in a part of a frame, wherever they lie.',
  request: StoneSearch,
  reply: FoundStones,
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const compareFrames = {
  subject: 'tablehand.rpc.vision.compare',
  summary: 'Tells from earlier frames whether the picture is still, and whether a hand has come into it.',
  request: Comparison,
  reply: Change,
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const drawBoardOverlay = {
  subject: 'tablehand.rpc.vision.gomoku.overlay',
  summary: 'Draws a board as it was read, and a move, over a frame, and stores it as a new JPEG frame.',
  request: z.object({ frame: Frame, board: BoardScene, advice: BoardAdvice.default({}) }),
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const findMarkers = {
  subject: 'tablehand.rpc.vision.markers',
  summary: 'Finds the printed markers in a frame.',
  request: z.object({ frame: Frame }),
  reply: Sighting,
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const drawOverlay = {
  subject: 'tablehand.rpc.vision.overlay',
  summary: 'Draws a solution over a frame, and stores it as a new JPEG frame.',
  request: z.object({ frame: Frame, scene: Scene, decision: Decision }),
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const drawStages = {
  subject: 'tablehand.rpc.vision.stages',
  summary: 'Reads a frame, and stores a picture of each stage of that as a new frame, even if the reading fails.',
  request: z.object({ frame: Frame, hints: StageHints.default({}) }),
  reply: Inspection,
  deadlineMs: 60_000,
  repeatable: true,
} as const satisfies Call;

export const solvePuzzle = {
  subject: 'tablehand.rpc.solver.solve',
  summary: 'Solves a puzzle, and lists the gestures that remain.',
  request: z.object({ puzzle: Puzzle, budgetMs: z.int().min(1).max(25_000).default(10_000) }),
  reply: z.object({ decision: Decision }),
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const settleScene = {
  subject: 'tablehand.rpc.solver.settle',
  summary: "Chooses, among a scene's readings, the likeliest that has exactly one solution.",
  request: z.object({ scene: Scene, budgetMs: solvePuzzle.request.shape.budgetMs }),
  reply: z.object({ scene: Scene }),
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const chooseMove = {
  subject: 'tablehand.rpc.solver.gomoku.choose',
  summary: 'Chooses a move in a game of Gomoku.',
  request: MoveRequest,
  reply: Analysis,
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const readSticks = {
  subject: 'tablehand.rpc.vision.sticks.read',
  summary: 'Finds the sticks in a frame, and which lies on which.',
  request: z.object({
    frame: Frame,
    expected: z.boolean().default(true).describe('If not, the picture must show little but sticks.'),
  }),
  reply: z.object({ pile: PileScene }),
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const surveySticks = {
  subject: 'tablehand.rpc.vision.sticks.survey',
  summary: 'Reads the sticks in a part of a frame, or says that it is bare.',
  request: z.object({
    frame: Frame,
    area: Quad.optional().describe(
      'The pixels at the corners of a rectangle of the table; all of the frame if absent.',
    ),
  }),
  reply: z.object({ pile: PileScene.optional().describe('Absent if nothing lies there.') }),
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const drawSticksOverlay = {
  subject: 'tablehand.rpc.vision.sticks.overlay',
  summary: 'Draws a pile over a frame with its graph beside it, and stores that as a new JPEG frame.',
  request: z
    .object({ frame: Frame, pile: PileScene, plan: PilePlan })
    .refine(({ pile, plan }) => isPlanFor(pile, plan), 'the plan is for another pile'),
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
  repeatable: true,
} as const satisfies Call;

export const planSticks = {
  subject: 'tablehand.rpc.solver.sticks.plan',
  summary: 'Orders the sticks of a pile so that lifting them disturbs the least.',
  request: z.object({ pile: PileScene, jaws: Jaws.optional().describe('By default, tweezers that suit the sticks.') }),
  reply: z.object({ plan: PilePlan }),
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const startJob = {
  subject: 'tablehand.rpc.planner.play',
  summary: "Starts a job on a rig. It takes the place of the rig's paused job.",
  request: OnRig.extend({ game: Game, gomoku: MatchSettings.optional() }),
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

export const correctJob = {
  subject: 'tablehand.rpc.planner.correct',
  summary: "Reads the picture over which the rig's job paused again, with a person's corrections, and resumes the job.",
  request: OnRig.extend({ corrections: Corrections }),
  reply: Job,
  deadlineMs: 60_000,
} as const satisfies Call;

export const actInMatch = {
  subject: 'tablehand.rpc.planner.gomoku.act',
  summary: "Tells the rig's game of Gomoku what a person wants, and replies once that is in the journal.",
  request: OnRig.extend({ action: MatchAction }),
  reply: Job,
  deadlineMs: 60_000,
} as const satisfies Call;

export const inviteGuests = {
  subject: 'tablehand.rpc.gateway.invite',
  summary: 'Gives the links by which a friend plays a game of Gomoku, and others watch it.',
  request: InvitationRequest.extend({ job: Name }),
  reply: Invitation,
  deadlineMs: 10_000,
} as const satisfies Call;

export const joinFriend = {
  subject: 'tablehand.rpc.gateway.join',
  summary: "Starts a game of Gomoku against the person at another rig. Each robot places the other's stones.",
  request: JoinRequest.extend(OnRig.shape),
  reply: Job,
  deadlineMs: 60_000,
} as const satisfies Call;

export const homeRig = {
  subject: 'tablehand.rpc.planner.home',
  summary: "Finds the rig's position as its profile says. Z is homed only if it is unknown, or the bed is empty.",
  request: OnRig.extend(HomeRequest.shape),
  reply: Position,
  deadlineMs: 300_000,
} as const satisfies Call;

export const jogRig = {
  subject: 'tablehand.rpc.planner.jog',
  summary: 'Moves the head or works the tool, for a person who is watching.',
  request: OnRig.extend(JogRequest.shape),
  reply: Position,
  deadlineMs: 180_000,
} as const satisfies Call;

export const teachRig = {
  subject: 'tablehand.rpc.planner.teach',
  summary: 'Stores what a person found by jogging.',
  request: OnRig.extend({ lesson: Lesson }),
  reply: Position,
  deadlineMs: 180_000,
} as const satisfies Call;

export const calibrateRig = {
  subject: 'tablehand.rpc.planner.calibrate',
  summary: 'Visits a grid of points while the camera tracks the markers, and stores the result.',
  request: OnRig,
  reply: CameraModel,
  deadlineMs: 1_800_000,
  cancellable: true,
} as const satisfies Call;

export const locatePixels = {
  subject: 'tablehand.rpc.planner.locate',
  summary: 'Turns pixels of the present view into points of the table, at the touch height. Nothing moves.',
  request: OnRig.extend({ pixels: z.array(Point).max(1000) }),
  reply: z.object({ points: z.array(Point) }),
  deadlineMs: 60_000,
} as const satisfies Call;

export const placeTool = {
  subject: 'tablehand.rpc.planner.place',
  summary: 'Brings the tip over a point of the table, corrected by camera where the machine needs that.',
  request: OnRig.extend({
    at: Point,
    touch: z.boolean().default(false).describe('Whether to go down to the touch height, and up again.'),
    positioning: Positioning.optional().describe("In place of the profile's."),
  }),
  reply: Placement,
  deadlineMs: 300_000,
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

export const stopEveryRig = {
  ...stopRig,
  subject: 'tablehand.rpc.rigs.stop',
  summary: 'Stops every rig, for one who does not know their names. Each replies.',
  broadcast: true,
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
  repeatable: true,
} as const satisfies Call;

export const describeRig = {
  subject: 'tablehand.rpc.rig.{rig}.describe',
  summary: "The rig's state, travel, tool and calibration.",
  request: Nothing,
  reply: RigDescription,
  deadlineMs: 5000,
} as const satisfies Call;

/** Outside `tablehand.>`, where several requests a second would bury the job. */
export const liveView = {
  subject: 'tablehand-live.{rig}.frame',
  summary: 'A small, recent picture that is not stored.',
  request: z.object({
    quick: z.boolean().default(false).describe("Whether the camera's own JPEG will do, at any size, if it is light."),
  }),
  reply: z.object({ jpegBase64: z.string() }),
  deadlineMs: 10_000,
} as const satisfies Call;

export const offerPicture = {
  subject: 'tablehand-live.{rig}.offer',
  summary: "Gives a picture to a rig whose camera is a browser's.",
  request: Turn.extend({ jpegBase64: z.string() }),
  reply: Turn,
  deadlineMs: 5000,
} as const satisfies Call;

export const dealTable = {
  subject: 'tablehand.rpc.simulator.{rig}.deal',
  summary: 'Lays a phone with a fresh puzzle, a Gomoku board or a pile of sticks on the simulated bed.',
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

export const touchByHand = {
  subject: 'tablehand.rpc.simulator.{rig}.touch',
  summary: 'A person taps the screen, places or lifts a stone, or takes a stick, where the camera shows this pixel.',
  request: z.object({ pixel: Point }),
  reply: Nothing,
  deadlineMs: 5000,
} as const satisfies Call;

export const sendHand = {
  subject: 'tablehand.rpc.simulator.{rig}.hand',
  summary: "A person's hand comes to the Gomoku board and does something. Replies once it has left.",
  request: Errand,
  reply: Nothing,
  deadlineMs: 120_000,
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

export const calibrating = {
  subject: 'tablehand.event.{rig}.calibration',
  summary: 'A calibration has looked from one more point, or has its result.',
  message: z.object({ done: z.int(), total: z.int(), residualMm: z.number().optional() }),
} as const satisfies Topic;

export const buttonPressed = {
  subject: 'tablehand.event.{rig}.button',
  summary: 'A person pressed the rig\'s "I have moved" button.',
  message: Nothing,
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
