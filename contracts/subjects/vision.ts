import { z } from 'zod';
import { BoardAdvice, BoardHints, BoardScene } from '../../games/gomoku/schemas/scene.ts';
import { Decision, Frame, Hints, Scene } from '../../games/puzzles/schemas/scene.ts';
import { ScreenQuery, ScreenReport } from '../../games/puzzles/schemas/screen.ts';
import { isPlanFor, PilePlan, PileScene } from '../../games/sticks/schemas/scene.ts';
import type { Call } from '../messages/contract.ts';
import { Quad } from '../messages/geometry.ts';
import { Inspection, StageHints } from '../pictures/stages.ts';
import { Change, Comparison, FoundStones, StoneSearch } from '../pictures/surroundings.ts';
import { Sighting } from '../rig/camera-model.ts';

export const readFrame = {
  subject: 'tablehand.rpc.vision.read',
  summary: 'Reads the puzzle in a frame.',
  request: z.object({ frame: Frame, hints: Hints.default({}) }),
  reply: z.object({ scene: Scene }),
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const checkScreen = {
  subject: 'tablehand.rpc.vision.screen',
  summary: 'Tells whether a puzzle that was read is still on the screen and in its place.',
  request: ScreenQuery,
  reply: ScreenReport,
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const readBoard = {
  subject: 'tablehand.rpc.vision.gomoku.read',
  summary: 'Reads the Gomoku board in a frame.',
  request: z.object({ frame: Frame, hints: BoardHints.default({}) }),
  reply: z.object({ board: BoardScene }),
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const findStones = {
  subject: 'tablehand.rpc.vision.gomoku.stones',
  summary: 'Finds the stones in a part of a frame, wherever they lie.',
  request: StoneSearch,
  reply: FoundStones,
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const compareFrames = {
  subject: 'tablehand.rpc.vision.compare',
  summary: 'Tells from earlier frames whether the picture is still, and whether a hand has come into it.',
  request: Comparison,
  reply: Change,
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const drawBoardOverlay = {
  subject: 'tablehand.rpc.vision.gomoku.overlay',
  summary: 'Draws a board as it was read, and a move, over a frame, and stores it as a new JPEG frame.',
  request: z.object({ frame: Frame, board: BoardScene, advice: BoardAdvice.default({}) }),
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const findMarkers = {
  subject: 'tablehand.rpc.vision.markers',
  summary: 'Finds the printed markers in a frame.',
  request: z.object({ frame: Frame }),
  reply: Sighting,
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const drawOverlay = {
  subject: 'tablehand.rpc.vision.overlay',
  summary: 'Draws a solution over a frame, and stores it as a new JPEG frame.',
  request: z.object({ frame: Frame, scene: Scene, decision: Decision }),
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const drawStages = {
  subject: 'tablehand.rpc.vision.stages',
  summary: 'Reads a frame, and stores a picture of each stage of that as a new frame, even if the reading fails.',
  request: z.object({ frame: Frame, hints: StageHints.default({}) }),
  reply: Inspection,
  deadlineMs: 60_000,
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
  cancellable: true,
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
  cancellable: true,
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
  cancellable: true,
  repeatable: true,
} as const satisfies Call;
