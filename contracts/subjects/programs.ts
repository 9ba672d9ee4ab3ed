import { z } from 'zod';
import { Job } from '../jobs/job.ts';
import type { Call } from '../messages/contract.ts';
import { Point } from '../messages/geometry.ts';
import { Name } from '../messages/names.ts';
import { Problem } from '../messages/problem.ts';
import { JoinedProgram, ProgramAnswer, ProgramQuestion } from '../programs/program.ts';
import * as table from '../programs/table.ts';
import { Nothing } from './parts.ts';

const Instance = z.object({
  program: Name.describe("Among the caller's own programs."),
  instance: Name.describe('Chosen at random when the program starts. A new one takes the name over.'),
});

export const nextQuestion = {
  subject: 'tablehand.rpc.planner.program.next',
  access: 'student',
  routine: true,
  summary: 'Joins a program, takes its last answer, and waits for its next question. Ask again as soon as it replies.',
  request: Instance.extend({
    answered: ProgramAnswer.optional(),
    waitMs: z.int().min(0).max(2000).default(2000),
  }),
  reply: z.object({
    question: ProgramQuestion.optional().describe('Given again until it is answered, or its time is up.'),
    refused: Problem.optional().describe('Why the answer did not count.'),
  }),
  deadlineMs: 35_000,
  repeatable: true,
} as const satisfies Call;

export const leaveLab = {
  subject: 'tablehand.rpc.planner.program.leave',
  access: 'student',
  summary: 'Says that a program has ended, so that no job waits for it.',
  request: Instance,
  reply: Nothing,
  deadlineMs: 5000,
  repeatable: true,
} as const satisfies Call;

export const listPrograms = {
  subject: 'tablehand.rpc.planner.program.list',
  access: 'viewer',
  summary: 'The programs that have joined.',
  request: Nothing,
  reply: z.object({ programs: z.array(JoinedProgram) }),
  deadlineMs: 5000,
} as const satisfies Call;

const OfLoan = z.object({ job: Name.describe('The job that borrowed the table.') });
const OfMotion = OfLoan.extend({ step: table.Step });

/**
 * A request that waits keeps the table, so it must not outlast a program that has died by long. Its deadline ends the
 * wait and not the motion: send it again.
 */
const PATIENT = { deadlineMs: 120_000, cancellable: true } as const;

export const lookAtTable = {
  subject: 'tablehand.rpc.planner.table.look',
  access: 'job-owner',
  summary: 'Parks the head, and takes a picture with no hand in it.',
  request: OfLoan.extend({
    untilChanged: z.boolean().default(false).describe('Whether to wait until the table differs from the last look.'),
  }),
  reply: table.TableView,
  ...PATIENT,
} as const satisfies Call;

export const locateOnTable = {
  subject: 'tablehand.rpc.planner.table.locate',
  access: 'job-owner',
  summary: 'Turns pixels of the latest look into millimetres, and back. Nothing moves.',
  request: OfLoan.extend(table.Locating.shape),
  reply: z.object({ points: z.array(Point), pixels: z.array(Point) }),
  deadlineMs: 10_000,
  repeatable: true,
} as const satisfies Call;

export const touchTable = {
  subject: 'tablehand.rpc.planner.table.touch',
  access: 'job-owner',
  summary: 'Taps, presses or drags with the stylus.',
  request: OfMotion.extend(table.Touching.shape),
  reply: table.MotionResult,
  ...PATIENT,
} as const satisfies Call;

export const carryOnTable = {
  subject: 'tablehand.rpc.planner.table.carry',
  access: 'job-owner',
  summary: 'Takes a thing up with the cup or the gripper, and puts it down.',
  request: OfMotion.extend(table.Carrying.shape),
  reply: table.MotionResult,
  ...PATIENT,
} as const satisfies Call;

export const drawOnTable = {
  subject: 'tablehand.rpc.planner.table.draw',
  access: 'job-owner',
  summary: 'Draws lines with the pen.',
  request: OfMotion.extend(table.Drawing.shape),
  reply: table.MotionResult,
  ...PATIENT,
} as const satisfies Call;

export const askAtTable = {
  subject: 'tablehand.rpc.planner.table.ask',
  access: 'job-owner',
  summary: 'Tells the person at the table what to do.',
  request: OfLoan.extend(table.Instruction.shape),
  reply: Nothing,
  ...PATIENT,
} as const satisfies Call;

export const noteAtTable = {
  subject: 'tablehand.rpc.planner.table.note',
  access: 'job-owner',
  summary: "Writes a line in the job's journal.",
  request: OfLoan.extend(table.Note.shape),
  reply: Nothing,
  ...PATIENT,
} as const satisfies Call;

export const keepTable = {
  subject: 'tablehand.rpc.planner.table.keep',
  access: 'job-owner',
  routine: true,
  summary: 'Keeps the table while its owner has nothing else to ask.',
  request: OfLoan,
  reply: Job,
  deadlineMs: 10_000,
  repeatable: true,
} as const satisfies Call;

export const releaseTable = {
  subject: 'tablehand.rpc.planner.table.release',
  access: 'job-owner',
  summary: 'Gives the table back, once what was asked before is done. The job ends.',
  request: OfLoan,
  reply: Job,
  ...PATIENT,
} as const satisfies Call;
