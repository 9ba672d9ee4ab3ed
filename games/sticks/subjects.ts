import { z } from 'zod';
import type { Call } from '../../contracts/messages/contract.ts';
import { Quad } from '../../contracts/messages/geometry.ts';
import { Frame } from '../../contracts/pictures/frame.ts';
import { Jaws } from '../../contracts/rig/tool.ts';
import { BudgetMs } from '../../contracts/subjects/parts.ts';
import { isPlanFor, PilePlan, PileScene, StickId } from './schemas/scene.ts';

export const readSticks = {
  subject: 'tablehand.rpc.vision.sticks.read',
  access: 'student',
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
  access: 'student',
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
  access: 'student',
  summary: 'Draws a pile over a frame with its graph beside it, and stores that as a new JPEG frame.',
  request: z
    .object({ frame: Frame, pile: PileScene, plan: PilePlan })
    .refine(({ pile, plan }) => isPlanFor(pile, plan), 'the plan is for another pile'),
  reply: z.object({ frame: Frame }),
  deadlineMs: 20_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;

export const planSticks = {
  subject: 'tablehand.rpc.solver.sticks.plan',
  access: 'student',
  summary: 'Orders the sticks of a pile so that lifting them disturbs the least.',
  request: z.object({
    pile: PileScene,
    jaws: Jaws.optional().describe('By default, tweezers that suit the sticks.'),
    first: StickId.optional().describe('The stick with which the order must begin.'),
    budgetMs: BudgetMs,
  }),
  reply: z.object({ plan: PilePlan }),
  deadlineMs: 30_000,
  cancellable: true,
  repeatable: true,
} as const satisfies Call;
