// What the coach is asked, and what it answers.
import { z } from 'zod';
import { COLOURS, RULES } from '../rules/board.ts';
import { Analysis, BoardSize, MoveRequest, PointName, Position } from './messages.ts';

const Rule = z.enum(RULES);
const Chance = z.number().min(0).max(1);

export const ReviewRequest = z.object({
  record: z.string().max(500_000).describe('SGF, a .psq file or a list of moves.'),
  rule: Rule.optional().describe("It outranks the record's."),
  size: BoardSize.optional().describe('For a record that names none.'),
  budgetMs: z.int().min(1).max(25_000).default(6000).describe('For the whole game.'),
});
export type ReviewRequest = z.infer<typeof ReviewRequest>;

const Proof = z.object({
  winIn: z.int().describe('The most plies to the five, whatever the defence.'),
  line: z.array(PointName).describe("The winner's first move, and on to the five against the most stubborn defence."),
});
export type Proof = z.infer<typeof Proof>;

const Verdict = z.enum(['best', 'good', 'inaccuracy', 'mistake', 'missed-win', 'losing']);
export type Verdict = z.infer<typeof Verdict>;

const ReviewedMove = z.object({
  ply: z.int().describe('From 1.'),
  colour: z.enum(COLOURS),
  move: PointName,
  best: PointName,
  verdict: Verdict,
  comment: z.string(),
  chance: Chance.describe('That black wins, after this move.'),
  bestChance: Chance.describe('The same, after `best`.'),
  line: z.array(PointName).describe('The expected play, from `best` on.'),
  missed: Proof.optional().describe('A forced win that the player had in place of this move.'),
  allows: Proof.optional().describe('The forced win that this move gives the opponent.'),
});
export type ReviewedMove = z.infer<typeof ReviewedMove>;

export const Review = z.object({
  size: BoardSize,
  rule: Rule,
  position: Position.describe('What lay on the board before the first move.'),
  outcome: z
    .enum([...COLOURS, 'draw'])
    .nullable()
    .describe('As the board shows it.'),
  opening: z.string().optional().describe('As the record tells it, such as "swap: place h8, …, take black".'),
  summary: z.string(),
  moves: z.array(ReviewedMove),
});
export type Review = z.infer<typeof Review>;

export const CandidatesRequest = MoveRequest.omit({ level: true, maxNodes: true }).extend({
  count: z.int().min(1).max(8).default(4),
});
export type CandidatesRequest = z.infer<typeof CandidatesRequest>;

export const Candidate = Analysis.pick({ move: true, score: true, depth: true, line: true, winIn: true, lossIn: true });
export type Candidate = z.infer<typeof Candidate>;

export const Candidates = z.object({ candidates: z.array(Candidate).describe('The best first.'), nodes: z.int() });
export type Candidates = z.infer<typeof Candidates>;

export const ExerciseRequest = z.object({
  moves: z.int().min(2).max(10).describe('How many moves the win takes, with the one that makes the five.'),
  size: BoardSize.min(9).default(15),
  rule: Rule.default('freestyle'),
  seed: z.int32().default(1).describe('The same seed gives the same exercise.'),
});
export type ExerciseRequest = z.infer<typeof ExerciseRequest>;

export const Exercise = z.object({
  size: BoardSize,
  rule: Rule,
  position: Position,
  goal: z.enum(['win', 'defend', 'improve']),
  solution: z.array(PointName).describe('For a win, all the way to the five.'),
  played: PointName.optional().describe('The mistake that it comes from.'),
});
export type Exercise = z.infer<typeof Exercise>;
