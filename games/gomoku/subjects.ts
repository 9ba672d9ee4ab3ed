import { z } from 'zod';
import { Job } from '../../contracts/jobs/job.ts';
import type { Call } from '../../contracts/messages/contract.ts';
import { Name } from '../../contracts/messages/names.ts';
import { Frame } from '../../contracts/pictures/frame.ts';
import { OnRig } from '../../contracts/subjects/parts.ts';
import { Candidates, CandidatesRequest, Exercise, ExerciseRequest, Review, ReviewRequest } from './schemas/coach.ts';
import { Invitation, InvitationRequest, JoinRequest } from './schemas/guest.ts';
import { MatchAction } from './schemas/match.ts';
import { Analysis, MoveRequest, OpeningRequest } from './schemas/messages.ts';
import { BoardAdvice, BoardHints, BoardScene } from './schemas/scene.ts';
import { FoundStones, StoneSearch } from './schemas/stones.ts';

export const readBoard = {
  subject: 'tablehand.rpc.vision.gomoku.read',
  access: 'student',
  summary: 'Reads the Gomoku board in a frame.',
  request: z.object({ frame: Frame, hints: BoardHints.default({}) }),
  reply: z.object({ board: BoardScene }),
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const findStones = {
  subject: 'tablehand.rpc.vision.gomoku.stones',
  access: 'student',
  summary: 'Finds the stones in a part of a frame, wherever they lie.',
  request: StoneSearch,
  reply: FoundStones,
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const drawBoardOverlay = {
  subject: 'tablehand.rpc.vision.gomoku.overlay',
  access: 'student',
  summary: 'Draws a board as it was read, and a move, over a frame, and stores it as a new JPEG frame.',
  request: z.object({ frame: Frame, board: BoardScene, advice: BoardAdvice.default({}) }),
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const chooseMove = {
  subject: 'tablehand.rpc.solver.gomoku.choose',
  access: 'student',
  summary: 'Chooses a move in a game of Gomoku.',
  request: MoveRequest,
  reply: Analysis,
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const chooseInOpening = {
  subject: 'tablehand.rpc.solver.gomoku.opening',
  access: 'student',
  summary: 'Makes the next choice under an opening rule of Gomoku or Renju.',
  request: OpeningRequest,
  reply: z.object({ acts: z.array(z.string()).describe('Such as "take black", or "place h8" for each stone.') }),
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const reviewGame = {
  subject: 'tablehand.rpc.solver.gomoku.review',
  access: 'student',
  summary: 'Judges each move of a game of Gomoku, and proves its missed wins and the move that lost.',
  request: ReviewRequest,
  reply: Review,
  deadlineMs: 60_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const rankCandidates = {
  subject: 'tablehand.rpc.solver.gomoku.candidates',
  access: 'student',
  summary: 'Gives the best few moves of a Gomoku position, each with its score and its line.',
  request: CandidatesRequest,
  reply: Candidates,
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const makeExercise = {
  subject: 'tablehand.rpc.solver.gomoku.exercise',
  access: 'student',
  summary: 'Makes a Gomoku position with a forced win of a given length.',
  request: ExerciseRequest,
  reply: Exercise,
  deadlineMs: 60_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const actInMatch = {
  subject: 'tablehand.rpc.planner.gomoku.act',
  access: 'job-owner',
  summary: "Tells the rig's game of Gomoku what a person wants, and replies once that is in the journal.",
  request: OnRig.extend({ action: MatchAction }),
  reply: Job,
  deadlineMs: 60_000,
} as const satisfies Call;

export const inviteGuests = {
  subject: 'tablehand.rpc.gateway.invite',
  access: 'job-owner',
  summary: 'Gives the links by which a friend plays a game of Gomoku, and others watch it.',
  request: InvitationRequest.extend({ job: Name }),
  reply: Invitation,
  deadlineMs: 10_000,
} as const satisfies Call;

export const joinFriend = {
  subject: 'tablehand.rpc.gateway.join',
  // The gateway fetches whatever address the link names.
  access: 'teacher',
  summary: "Starts a game of Gomoku against the person at another rig. Each robot places the other's stones.",
  request: JoinRequest.extend(OnRig.shape),
  reply: Job,
  deadlineMs: 60_000,
} as const satisfies Call;
