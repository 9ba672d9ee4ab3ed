// What pick-up sticks asks of a program that thinks or reads for it.
import { z } from 'zod';
import { Point, Quad } from '../../contracts/messages/geometry.ts';
import { Frame } from '../../contracts/pictures/frame.ts';
import type { QuestionKind } from '../../contracts/programs/program.ts';
import { Crossing, MAX_STICKS, Stick, StickId } from './schemas/scene.ts';

export const liftQuestion = {
  kind: 'sticks.lift',
  role: 'solver',
  summary: 'Choose the stick to lift next.',
  request: z.object({
    sticks: z.array(Stick).describe('On a rig with a gripper, as seen from straight above, in millimetres.'),
    crossings: z.array(Crossing),
    legal: z.array(StickId).describe('Those that nothing lies on or, failing that, the ways into a ring.'),
  }),
  answer: z.object({ stick: StickId }),
} as const satisfies QuestionKind;

export const pileQuestion = {
  kind: 'sticks.read',
  role: 'reader',
  summary: 'Find the sticks in a picture, and which lies on which.',
  request: z.object({ frame: Frame, area: Quad.optional().describe('The corners of the mat, in pixels.') }),
  answer: z.object({
    sticks: z.array(z.object({ id: StickId, a: Point, b: Point })).max(MAX_STICKS),
    crossings: z.array(Crossing.pick({ top: true, bottom: true })).max(MAX_STICKS ** 2),
  }),
} as const satisfies QuestionKind;
