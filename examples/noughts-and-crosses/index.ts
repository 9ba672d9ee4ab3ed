// What every service knows of the game: its name, its journal, and what it asks of vision and the solver.
import { type Call, defineGame, Frame, type Job, Quad, type QuestionKind, z } from 'tablehand';
import { EMPTY, withMark } from './rules.ts';

const Cell = z.int().min(0).max(8);
const Cells = z.string().regex(/^[XO.]{9}$/);

const Sheet = z.object({
  lines: z.array(z.boolean()).describe("Whether each of the grid's lines is drawn."),
  cells: z.string().describe('As in the rules, with ? for what is neither mark.'),
});
export type Sheet = z.infer<typeof Sheet>;

export const readSheet = {
  subject: 'tablehand.rpc.vision.noughts-and-crosses.read',
  access: 'student',
  summary: 'Reads the grid that has these corners.',
  request: z.object({ frame: Frame, corners: Quad }),
  reply: Sheet,
  deadlineMs: 10_000,
  repeatable: true,
} as const satisfies Call;

export const chooseCell = {
  subject: 'tablehand.rpc.solver.noughts-and-crosses.choose',
  access: 'student',
  summary: 'Chooses a best move.',
  request: z.object({ cells: Cells }),
  reply: z.object({ cell: Cell }),
  deadlineMs: 10_000,
  repeatable: true,
} as const satisfies Call;

export const cellQuestion = {
  kind: 'noughts-and-crosses.move',
  role: 'solver',
  summary: 'Choose a cell for a nought.',
  request: chooseCell.request,
  answer: chooseCell.reply,
} as const satisfies QuestionKind;

const NoughtsEntry = z.discriminatedUnion('type', [
  z.object({ type: z.literal('grid-drawn'), frame: Frame }),
  z.object({ type: z.literal('chosen'), cell: Cell }),
  z.object({ type: z.literal('marked'), cell: Cell, mark: z.enum(['X', 'O']), frame: Frame }),
]);
export type NoughtsEntry = z.infer<typeof NoughtsEntry>;

const Noughts = z.object({ cells: Cells, chosen: Cell.optional().describe('Where the robot is drawing.') });
export type NoughtsJob = Job & { noughts?: z.infer<typeof Noughts> };

export default defineGame<NoughtsEntry, NoughtsJob>({
  name: 'noughts-and-crosses',
  title: 'Noughts and crosses',
  tool: 'stylus',
  isForTwo: true,
  fields: { job: { noughts: Noughts.optional().describe('In noughts and crosses, once the grid is drawn.') } },
  entries: NoughtsEntry,
  subjects: { readSheet, chooseCell },
  questions: { cellQuestion },
  advance({ noughts: { cells } = { cells: EMPTY } }, entry) {
    if (entry.type === 'grid-drawn') return { noughts: { cells } };
    if (entry.type === 'chosen') return { noughts: { cells, chosen: entry.cell } };
    if (entry.type !== 'marked') return undefined;
    // A mark ends the wait for it.
    return { noughts: { cells: withMark(cells, entry.cell, entry.mark) }, state: 'running', request: undefined };
  },
  phaseOf({ type }, { noughts }) {
    if (type === 'chosen') return 'think';
    return type === 'grid-drawn' || noughts?.chosen !== undefined ? 'act' : undefined;
  },
});
