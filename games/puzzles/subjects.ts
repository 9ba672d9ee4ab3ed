import { z } from 'zod';
import { Job } from '../../contracts/jobs/job.ts';
import type { Call } from '../../contracts/messages/contract.ts';
import { Frame } from '../../contracts/pictures/frame.ts';
import { BudgetMs, Nothing, OnRig } from '../../contracts/subjects/parts.ts';
import { TextAnswer, WantsHint } from './schemas/answers.ts';
import { Hint } from './schemas/hint.ts';
import { PuzzleName } from './schemas/names.ts';
import { Corrections, Decision, Hints, Puzzle, Scene } from './schemas/scene.ts';
import { ScreenQuery, ScreenReport } from './schemas/screen.ts';

export const readFrame = {
  subject: 'tablehand.rpc.vision.read',
  access: 'student',
  summary: 'Reads the puzzle in a frame.',
  request: z.object({ frame: Frame, hints: Hints.default({}) }),
  reply: z.object({ scene: Scene }),
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const checkScreen = {
  subject: 'tablehand.rpc.vision.screen',
  access: 'student',
  summary: 'Tells whether a puzzle that was read is still on the screen and in its place.',
  request: ScreenQuery,
  reply: ScreenReport,
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const drawOverlay = {
  subject: 'tablehand.rpc.vision.overlay',
  access: 'student',
  summary: 'Draws a solution over a frame, or only a hint, and stores it as a new JPEG frame.',
  request: z.object({ frame: Frame, scene: Scene, decision: Decision, hint: Hint.optional() }),
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const solvePuzzle = {
  subject: 'tablehand.rpc.solver.solve',
  access: 'student',
  summary: 'Solves a puzzle, and lists the gestures that remain.',
  request: z.object({ puzzle: Puzzle, budgetMs: BudgetMs }),
  reply: z.object({ decision: Decision }),
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const hintPuzzle = {
  subject: 'tablehand.rpc.solver.hint',
  access: 'student',
  summary: "Gives a player's first mistake, or else the next step that follows by logic, or the next move.",
  request: solvePuzzle.request,
  reply: z.object({ hint: Hint, decision: Decision }),
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const solveText = {
  subject: 'tablehand.rpc.solver.text',
  access: 'student',
  summary: 'Solves a puzzle that is given as text. Nothing moves.',
  request: z.object({
    text: z
      .string()
      .max(200_000)
      .describe('A game ID, a seed ID, a link to the web app, a saved game or a typed Sudoku.'),
    game: PuzzleName.optional().describe('If it should not be worked out.'),
    hint: WantsHint,
    budgetMs: BudgetMs,
  }),
  reply: TextAnswer,
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const settleScene = {
  subject: 'tablehand.rpc.solver.settle',
  access: 'student',
  summary: "Chooses, among a scene's readings, the likeliest that has exactly one solution.",
  request: z.object({ scene: Scene, budgetMs: BudgetMs }),
  reply: z.object({ scene: Scene }),
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const correctJob = {
  subject: 'tablehand.rpc.planner.correct',
  access: 'job-owner',
  summary: "Reads the picture over which the rig's job paused again, with a person's corrections, and resumes the job.",
  request: OnRig.extend({ corrections: Corrections }),
  reply: Job,
  deadlineMs: 60_000,
} as const satisfies Call;

export const judgeTable = {
  subject: 'tablehand.rpc.simulator.{rig}.judge',
  access: 'job-owner',
  summary: 'Asks the real puzzle app whether its last move solved the puzzle.',
  request: Nothing,
  reply: z.object({ solved: z.boolean() }),
  deadlineMs: 20_000,
} as const satisfies Call;
