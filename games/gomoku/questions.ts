// What a game of Gomoku asks of a program that thinks or reads for it.
import { z } from 'zod';
import { Quad } from '../../contracts/messages/geometry.ts';
import { Frame } from '../../contracts/pictures/frame.ts';
import type { QuestionKind } from '../../contracts/programs/program.ts';
import { COLOURS, RULES } from './rules/board.ts';
import { BoardSize, MoveRequest, PointName } from './schemas/messages.ts';
import { BoardScene } from './schemas/scene.ts';

export const moveQuestion = {
  kind: 'gomoku.move',
  role: 'solver',
  summary: 'Choose a move.',
  request: z.object({
    size: BoardSize,
    rule: z.enum(RULES),
    colour: z.enum(COLOURS).describe('Yours.'),
    rows: z.array(z.string()).describe('The board from the top: X is black, O white, and a dot empty.'),
    legal: z.array(PointName).describe('Every point that you may play.'),
    position: MoveRequest.shape.position,
    moves: MoveRequest.shape.moves,
    budgetMs: z.int().describe('How long the game would like you to think.'),
    clockMs: z.int().optional().describe('In a game with clocks, what you have left for all your moves.'),
  }),
  answer: z.object({ move: PointName }),
} as const satisfies QuestionKind;

export const boardQuestion = {
  kind: 'gomoku.read',
  role: 'reader',
  summary: 'Say what lies on the board that the lab has found in a picture.',
  request: z.object({
    frame: Frame,
    size: BoardSize,
    corners: Quad.describe('The outermost playing points, in pixels, clockwise from the top left.'),
  }),
  answer: z.object({ rows: BoardScene.shape.rows }),
} as const satisfies QuestionKind;
