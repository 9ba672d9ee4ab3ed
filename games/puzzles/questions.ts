// What a puzzle asks of a program that thinks or reads for it.
import { z } from 'zod';
import { Point } from '../../contracts/messages/geometry.ts';
import { Frame } from '../../contracts/pictures/frame.ts';
import type { QuestionKind } from '../../contracts/programs/program.ts';
import { Decision, Scene } from './schemas/scene.ts';

const Position = Scene.pick({ id: true, marks: true, width: true, height: true });

export const solutionQuestion = {
  kind: 'puzzles.solve',
  role: 'solver',
  summary: 'Solve a puzzle that has one solution.',
  request: Position,
  answer: Decision.pick({ solution: true }),
} as const satisfies QuestionKind;

export const gestureQuestion = {
  kind: 'puzzles.move',
  role: 'solver',
  summary: 'Make the next move in a puzzle of moves, or one with hidden parts.',
  request: Position,
  answer: z.object({
    gesture: z
      .discriminatedUnion('type', [
        z.object({ type: z.literal('tap'), x: z.number(), y: z.number() }),
        z.object({ type: z.literal('long-press'), x: z.number(), y: z.number() }),
        z.object({ type: z.literal('drag'), path: z.array(Point).length(2) }),
      ])
      .describe("In grid units: (0, 0) is the grid's top left corner, and a cell is 1 wide."),
  }),
} as const satisfies QuestionKind;

export const puzzleQuestion = {
  kind: 'puzzles.read',
  role: 'reader',
  summary: 'Read the puzzle that the lab has found in a picture.',
  request: Scene.pick({ width: true, height: true, corners: true }).extend({ frame: Frame }),
  answer: Scene.pick({ id: true, marks: true }),
} as const satisfies QuestionKind;
