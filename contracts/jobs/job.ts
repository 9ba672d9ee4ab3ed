import { z } from 'zod';
import type { Entry } from '../games/definition.ts';
import { afterMove, beginDuel } from '../games/duel-state.ts';
import { Duel, DuelForfeit, DuelMove, DuelSettings } from '../games/duel.ts';
import { pluginOf, withGames } from '../games/installed.ts';
import { type ErrorCode, Failure, validate } from '../messages/failure.ts';
import { Point } from '../messages/geometry.ts';
import { Game, Name, Time } from '../messages/names.ts';
import { Problem } from '../messages/problem.ts';
import { Frame } from '../pictures/frame.ts';
import { JobPrograms } from '../programs/program.ts';

const Outcome = z
  .enum(['solved', 'won', 'lost', 'drawn', 'cleared', 'done', 'failed', 'stopped'])
  .describe(
    "`won` and `lost` are for the side that the robot plays, which may be a friend's; in a duel, for its first player.",
  );
export type Outcome = z.infer<typeof Outcome>;

const Rival = z
  .enum(['robot', 'friend', 'duel'])
  .describe('In a game for two, who played against the person at the table; in a duel, no person plays.');

export const Replaces = Name.nullable()
  .optional()
  .describe('The one paused job that may be given up for this one, or null for none. If absent, any may.');

export const JobLabel = z
  .string()
  .trim()
  .max(80)
  .regex(/^\P{Cc}*$/u, 'use one line of text')
  .optional()
  .describe('What its owner calls the job.');

const Whose = { owner: Name.optional().describe('The account that began the job.'), label: JobLabel };

const CommonRequest = z.object({
  instruction: z.string().describe('What a person should do next.'),
  at: Point.optional().describe("Where, in the pixels of the job's latest picture."),
  need: z.string().optional().describe("The kind of request: clear-view in every game, or one of the game's own."),
});
const Request = withGames(CommonRequest, 'request');
export type Request = z.infer<typeof Request>;

const Unread = Frame.optional().describe('The last picture, if it could not be read.');

const entry = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

/** The entries that every job has. The two that games add fields to keep even those of a game that this lab lacks. */
export const CommonEntry = z.discriminatedUnion('type', [
  entry('queued', { game: Game, ...Whose, programs: JobPrograms.optional(), duel: DuelSettings.optional() }).loose(),
  entry('running', {}),
  entry('rehearsing', {}),
  entry('acted', { gestures: z.int().describe('Made since the last entry.') }),
  entry('asked', CommonRequest.shape).loose(),
  entry('duel-move', DuelMove.shape),
  entry('duel-forfeit', DuelForfeit.shape),
  entry('paused', { reason: Problem, frame: Unread }),
  entry('ended', { outcome: Outcome, rival: Rival.optional(), error: Problem.optional(), frame: Unread }),
]);
const COMMON_TYPES: string[] = CommonEntry.options.map(({ shape }) => shape.type.value);

const GameEntry = z.looseObject({
  type: Name.refine((type) => !COMMON_TYPES.includes(type)),
  frame: Frame.optional(),
});

/** One line of a job's journal. Its type knows the common entries; a game's own pass through as they are. */
export const JobEvent = z.union([CommonEntry, GameEntry]) as z.ZodType<JobEvent, JobEvent | Entry>;
export type JobEvent = z.infer<typeof CommonEntry>;

/** The entry as its game knows it. Fails if it breaks that game's schema; of a game that this lab lacks, any will do. */
export function checkedEntry<E extends Entry>(game: Game, event: E, code: ErrorCode = 'invalid-message'): E {
  const entries = COMMON_TYPES.includes(event.type) ? undefined : pluginOf(game)?.entries;
  return entries ? (validate(entries, event, `The entry "${event.type}"`, code) as E) : event;
}

export const frameIn = (event: Entry): Frame | undefined => (event as { frame?: Frame }).frame;

export interface JournalEntry {
  rig: string;
  job: string;
  time: string;
  event: JobEvent;
}

export const CommonJob = z.object({
  job: Name,
  rig: Name,
  game: Game,
  ...Whose,
  programs: JobPrograms.optional(),
  duel: Duel.optional().describe('In a game between two programs: who they are, and their clocks.'),
  state: z.enum(['queued', 'running', 'waiting', 'paused', 'ended']),
  startedAt: Time,
  updatedAt: Time,
  frame: Frame.optional().describe('The latest key frame.'),
  request: Request.optional().describe('What a waiting job asks of a person.'),
  gesturesMade: z.int(),
  gesturesLeft: z.int(),
  outcome: Outcome.optional(),
  rival: Rival.optional(),
  error: Problem.optional().describe('Why the job is paused, or why it did not end well.'),
});

/** What a journal adds up to. */
export const Job = withGames(CommonJob, 'job');
export type Job = z.infer<typeof CommonJob>;

/** Undefined until the entry that opens the journal has been seen. */
export function advanceJob(before: Job | undefined, { rig, job, time, event }: JournalEntry): Job | undefined {
  if (event.type === 'queued') {
    const { game, owner, label, programs, duel } = event;
    const begun = { job, rig, game, startedAt: time, updatedAt: time, gesturesMade: 0, gesturesLeft: 0 };
    return {
      ...begun,
      ...(owner && { owner }),
      ...(label && { label }),
      ...(programs && { programs }),
      state: 'queued',
      ...pluginOf(game)?.begin?.(event),
      ...(duel && { duel: beginDuel(duel), rival: 'duel' }),
    };
  }
  if (!before) return undefined;
  const plugin = pluginOf(before.game);
  const isReadable = COMMON_TYPES.includes(event.type) || plugin?.entries?.safeParse(event).success;
  return { ...before, ...changes(before, event), ...(isReadable && plugin?.advance?.(before, event)), updatedAt: time };
}

function changes(job: Job, event: Exclude<JobEvent, { type: 'queued' }>): Partial<Job> {
  switch (event.type) {
    case 'running':
      return { state: 'running', request: undefined, error: undefined };
    case 'rehearsing':
      return {};
    case 'acted':
      // A rig may make several taps of one gesture.
      return {
        gesturesMade: job.gesturesMade + event.gestures,
        gesturesLeft: Math.max(0, job.gesturesLeft - event.gestures),
      };
    case 'asked':
      return { state: 'waiting', request: Request.parse(event) };
    case 'duel-move':
      return { duel: job.duel && afterMove(job.duel, event) };
    case 'duel-forfeit':
      return { duel: job.duel && { ...job.duel, forfeit: DuelForfeit.parse(event) } };
    case 'paused':
      return { state: 'paused', request: undefined, error: event.reason };
    case 'ended':
      return { state: 'ended', request: undefined, outcome: event.outcome, error: event.error };
    default:
      return { frame: frameIn(event) ?? job.frame };
  }
}

export const isActive = (job: Job | undefined): boolean => !!job && job.state !== 'paused' && job.state !== 'ended';

/** How a job that is no longer active turned out, for someone who was waiting on it. */
export const outcomeOf = (job: Job): Outcome | 'paused' =>
  job.outcome ?? (job.error?.code === 'stopped' ? 'stopped' : 'paused');

/** Whether the job was played to its end, whoever won. */
export const isFinished = (outcome: string): boolean => !['failed', 'stopped', 'paused'].includes(outcome);

export const rigBusy = ({ rig, job }: Job): Failure =>
  new Failure('rig-busy', `Rig ${rig} is busy with job ${job}; wait for it, or pause it.`).withRemedy('pause');
