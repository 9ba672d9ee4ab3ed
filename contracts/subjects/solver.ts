import { z } from 'zod';
import { Analysis, MoveRequest } from '../../games/gomoku/schemas/messages.ts';
import { Decision, Puzzle, Scene } from '../../games/puzzles/schemas/scene.ts';
import { Jaws, PilePlan, PileScene } from '../../games/sticks/schemas/scene.ts';
import type { Call } from '../messages/contract.ts';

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

export const planSticks = {
  subject: 'tablehand.rpc.solver.sticks.plan',
  summary: 'Orders the sticks of a pile so that lifting them disturbs the least.',
  request: z.object({
    pile: PileScene,
    jaws: Jaws.optional().describe('By default, tweezers that suit the sticks.'),
    budgetMs: solvePuzzle.request.shape.budgetMs,
  }),
  reply: z.object({ plan: PilePlan }),
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;
