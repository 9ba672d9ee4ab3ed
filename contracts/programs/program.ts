// A program from outside that thinks or reads for a job. It joins under a name, and answers one question at a time.
import { z } from 'zod';
import { Game, Name } from '../messages/names.ts';
import { Problem } from '../messages/problem.ts';

export const PROGRAM_ROLES = ['solver', 'reader'] as const;
export type ProgramRole = (typeof PROGRAM_ROLES)[number];

export const LONGEST_ANSWER_MS = 600_000;
export const LARGEST_ANSWER_BYTES = 64 * 1024;

/** A kind of question, as a game declares it. */
export interface QuestionKind {
  /** The game's name, a dot and a word. */
  kind: string;
  role: ProgramRole;
  summary: string;
  request: z.ZodType;
  answer: z.ZodType;
}

/** The part of a request to play that hands work to programs. */
export const JobPrograms = z
  .object({
    solver: Name.optional().describe('The program that decides what to do.'),
    reader: Name.optional().describe('The program that says what a picture shows.'),
    answerMs: z.int().min(1).max(LONGEST_ANSWER_MS).default(10_000).describe('The time for each answer.'),
  })
  .describe("Programs of the job's owner, by the names under which they join.");
export type JobPrograms = z.infer<typeof JobPrograms>;

/** Each user has names of their own. */
export const ProgramName = z.object({
  owner: Name.optional().describe('Absent in a lab without accounts.'),
  program: Name,
});
export type ProgramName = z.infer<typeof ProgramName>;

export const JoinedProgram = ProgramName.extend({ isThinking: z.boolean() });
export type JoinedProgram = z.infer<typeof JoinedProgram>;

export const ProgramQuestion = z.object({
  id: Name.describe('The answer repeats it.'),
  kind: z.string().describe('Says what `request` holds, and what the answer must.'),
  job: Name,
  game: Game,
  timeMs: z.int().describe('What is left for the answer.'),
  request: z.unknown(),
});
export type ProgramQuestion = z.infer<typeof ProgramQuestion>;

/** Also all that a program sends on its WebSocket. */
export const ProgramAnswer = z.object({
  id: Name.describe("The question's."),
  answer: z.unknown().optional(),
  error: z.string().max(500).optional().describe('In place of an answer: why there is none.'),
});
export type ProgramAnswer = z.infer<typeof ProgramAnswer>;

export const UNASKED: Problem = {
  code: 'slow-program',
  message: 'No job waits for an answer with this id: it comes too late, or a second time.',
};

/** What the lab sends on a program's WebSocket, each as one text message of JSON. */
export const ToProgram = z.discriminatedUnion('type', [
  ProgramName.extend({ type: z.literal('joined') }).describe('The first message. Jobs can now ask the program.'),
  ProgramQuestion.extend({ type: z.literal('question') }),
  z
    .object({ type: z.literal('refused'), id: Name.optional(), error: Problem })
    .describe('An answer was late, malformed or against the rules. The program stays joined.'),
  z.object({ type: z.literal('closing'), error: Problem }).describe('The last message. Joining again will not help.'),
]);
export type ToProgram = z.infer<typeof ToProgram>;
