import { z } from 'zod';
import { advanceMatch, Fix, isMatchEvent, Match, MATCH_EVENTS, MatchSettings, Need, newMatch } from '../../games/gomoku/schemas/match.ts';
import { Decision, Frame, Scene } from '../../games/puzzles/schemas/scene.ts';
import { advanceClearing, Clearing, CLEARING_EVENTS, isClearingEvent, newClearing } from '../../games/sticks/schemas/clearing.ts';
import { Failure } from '../messages/failure.ts';
import { Point } from '../messages/geometry.ts';
import { Game, Name, Time } from '../messages/names.ts';
import { Problem } from '../messages/problem.ts';

const Outcome = z
  .enum(['solved', 'won', 'lost', 'drawn', 'cleared', 'failed', 'stopped'])
  .describe("`won` and `lost` are for the stones that the robot places, which may be a friend's.");
export type Outcome = z.infer<typeof Outcome>;

const Rival = z.enum(['robot', 'friend']).describe('In Gomoku, who played against the person at the table.');

export const Replaces = Name.nullable()
  .optional()
  .describe('The one paused job that may be given up for this one, or null for none. If absent, any may.');

const Purpose = z.enum(['probe', 'solve', 'mend', 'finish']);
export type Purpose = z.infer<typeof Purpose>;

const Path = z
  .array(Point)
  .describe('Where the stylus is yet to touch, in grid units: one point for each touch, in order.');

const Request = z.object({
  instruction: z.string().describe('What a person should do next.'),
  at: Point.optional().describe(
    "Where, in the pixels of the latest scene's picture; always given for a puzzle and for a stick.",
  ),
  need: Need.optional().describe('The kind of request: any in Gomoku, and clear-view in every game.'),
  fixes: z.array(Fix).optional().describe('In Gomoku, the points to attend to.'),
});
export type Request = z.infer<typeof Request>;

const Unread = Frame.optional().describe('The last picture, if it could not be read.');

const entry = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

/** One line of a job's journal. */
export const JobEvent = z.discriminatedUnion('type', [
  entry('queued', { game: Game, gomoku: MatchSettings.optional() }),
  entry('running', {}),
  entry('seen', { frame: Frame, scene: Scene }),
  entry('decided', { decision: Decision }),
  entry('planned', { purpose: Purpose, gestures: z.int(), travelMm: z.number(), path: Path.optional() }),
  entry('acted', { gestures: z.int().describe('Made since the last entry.') }),
  entry('asked', Request.shape),
  ...MATCH_EVENTS,
  ...CLEARING_EVENTS,
  entry('paused', { reason: Problem, frame: Unread }),
  entry('ended', { outcome: Outcome, rival: Rival.optional(), error: Problem.optional(), frame: Unread }),
]);
export type JobEvent = z.infer<typeof JobEvent>;

export interface JournalEntry {
  rig: string;
  job: string;
  time: string;
  event: JobEvent;
}

/** What a journal adds up to. */
export const Job = z.object({
  job: Name,
  rig: Name,
  game: Game,
  state: z.enum(['queued', 'running', 'waiting', 'paused', 'ended']),
  startedAt: Time,
  updatedAt: Time,
  frame: Frame.optional().describe('The latest key frame.'),
  scene: Scene.optional(),
  match: Match.optional().describe('In Gomoku, the game so far.'),
  clearing: Clearing.optional().describe('In pick-up sticks, the pile and the tally so far.'),
  request: Request.optional().describe('What a waiting job asks of a person.'),
  path: Path.optional(),
  gesturesMade: z.int(),
  gesturesLeft: z.int(),
  outcome: Outcome.optional(),
  rival: Rival.optional(),
  error: Problem.optional().describe('Why the job is paused, or why it did not end well.'),
});
export type Job = z.infer<typeof Job>;

/** Undefined until the entry that opens the journal has been seen. */
export function advanceJob(before: Job | undefined, { rig, job, time, event }: JournalEntry): Job | undefined {
  if (event.type === 'queued') {
    const { game, gomoku } = event;
    const progress = { gesturesMade: 0, gesturesLeft: 0, ...(gomoku && startOfMatch(gomoku)) };
    const clearing = game === 'sticks' && { clearing: newClearing() };
    return { job, rig, game, state: 'queued', startedAt: time, updatedAt: time, ...progress, ...clearing };
  }
  return before && { ...before, ...changes(before, event), updatedAt: time };
}

const startOfMatch = (settings: MatchSettings): Partial<Job> => ({
  match: newMatch(settings),
  rival: settings.friend ? 'friend' : 'robot',
});

function changes(job: Job, event: Exclude<JobEvent, { type: 'queued' }>): Partial<Job> {
  if (isMatchEvent(event)) {
    return {
      match: job.match && advanceMatch(job.match, event),
      ...(event.type === 'board-seen' && { frame: event.frame }),
      ...(['moved', 'taken-back', 'friend-chose'].includes(event.type) && { state: 'running', request: undefined }),
    };
  }
  if (isClearingEvent(event)) {
    return {
      clearing: job.clearing && advanceClearing(job.clearing, event),
      ...(event.type === 'pile-seen' && { frame: event.frame }),
      ...(['lifted', 'pile-seen'].includes(event.type) && { state: 'running', request: undefined }),
    };
  }
  switch (event.type) {
    case 'running':
      return { state: 'running', request: undefined, error: undefined };
    case 'seen':
      return { frame: event.frame, scene: event.scene, path: undefined };
    case 'decided':
      return { gesturesLeft: event.decision.gestures.length };
    case 'planned':
      return { path: event.path };
    case 'acted':
      // A rig may make several taps of one gesture.
      return {
        gesturesMade: job.gesturesMade + event.gestures,
        gesturesLeft: Math.max(0, job.gesturesLeft - event.gestures),
        path: job.path?.slice(event.gestures),
      };
    case 'asked':
      return {
        state: 'waiting',
        request: Request.parse(event),
        ...(event.need === 'move' && job.match && { match: { ...job.match, isTakingBack: false } }),
      };
    case 'paused':
      return { state: 'paused', request: undefined, error: event.reason };
    case 'ended':
      return { state: 'ended', request: undefined, outcome: event.outcome, error: event.error };
  }
}

export const isActive = (job: Job | undefined): boolean => !!job && job.state !== 'paused' && job.state !== 'ended';

/** How a job that is no longer active turned out, for someone who was waiting on it. */
export const outcomeOf = (job: Job): Outcome | 'paused' =>
  job.outcome ?? (job.error?.code === 'stopped' ? 'stopped' : 'paused');

/** Whether the job was played to its end, whoever won. */
export const isFinished = (outcome: string): boolean => !['failed', 'stopped', 'paused'].includes(outcome);

export const rigBusy = ({ rig, job }: Job): Failure =>
  new Failure('rig-busy', `Rig ${rig} is busy with job ${job}; wait for it, or run "tablehand pause".`);
