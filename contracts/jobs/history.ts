// A journal as a person looks back on it: what came of the job, and where its time went.
import { z } from 'zod';
import { pluginOf } from '../games/installed.ts';
import { Game, Name, Time } from '../messages/names.ts';
import { Frame } from '../pictures/frame.ts';
import { advanceJob, CommonJob, frameIn, isFinished, type Job, JobEvent, type JournalEntry } from './job.ts';

const PHASES = ['look', 'think', 'act', 'wait', 'pause'] as const;
export const Phase = z.enum(PHASES).describe('Looking includes homing and parking; waiting is for a person.');
export type Phase = z.infer<typeof Phase>;

export const JobSummary = CommonJob.pick({
  job: true,
  rig: true,
  game: true,
  owner: true,
  label: true,
  state: true,
  startedAt: true,
  updatedAt: true,
  outcome: true,
  rival: true,
  duel: true,
  error: true,
  frame: true,
}).extend({ phaseMs: z.record(Phase, z.number()).describe('Up to the latest entry.') });
export type JobSummary = z.infer<typeof JobSummary>;

export const Step = z.object({
  time: Time,
  ms: z.number().describe('Since the step before.'),
  phase: Phase,
  event: JobEvent.describe('Taps in a row make one step.'),
  frame: Frame.optional().describe('The latest key frame so far.'),
});
export type Step = z.infer<typeof Step>;

export const JobHistory = JobSummary.extend({ steps: z.array(Step) });
export type JobHistory = z.infer<typeof JobHistory>;

export const RESULTS = ['finished', 'unfinished', 'active'] as const;

export const JobQuery = z.object({
  rig: Name.optional(),
  game: Game.optional(),
  result: z.enum(RESULTS).optional().describe('Unfinished jobs have failed, or are stopped or paused.'),
  before: Name.optional().describe('The last job of the page before.'),
  limit: z.coerce.number().int().min(1).max(500).default(25),
});
export type JobQuery = z.infer<typeof JobQuery>;

export const JobList = z.object({
  jobs: z.array(JobSummary).describe('Newest first.'),
  hasMore: z.boolean(),
  totals: z
    .object({ jobs: z.int(), finished: z.int(), unfinished: z.int(), workingMs: z.number() })
    .describe('Of all jobs that match. Working leaves out waits and pauses.'),
});
export type JobList = z.infer<typeof JobList>;

/** What a job was doing in the time that led up to an entry. */
export function phaseOf(event: JobEvent, before: Job): Phase {
  if (before.state === 'paused') return 'pause';
  if (event.type === 'duel-move' || event.type === 'duel-forfeit') return 'think';
  const phase = pluginOf(before.game)?.phaseOf?.(event, before);
  if (phase === 'think') return phase;
  if (before.state === 'waiting') return 'wait';
  return phase ?? (event.type === 'acted' ? 'act' : 'look');
}

/** Adds up a journal, entry by entry. */
export class Tally {
  private job?: Job;
  private frame?: Frame;
  private readonly phaseMs = { look: 0, think: 0, act: 0, wait: 0, pause: 0 };

  /** Undefined until the entry that opens the journal has been added. */
  get summary(): JobSummary | undefined {
    return this.job && JobSummary.parse({ ...this.job, frame: this.frame, phaseMs: this.phaseMs });
  }

  add(entry: JournalEntry): Step {
    const { time, event } = entry;
    const before = this.job;
    const phase = before ? phaseOf(event, before) : 'look';
    // A standby planner's clock may be behind.
    const ms = before ? Math.max(0, Date.parse(time) - Date.parse(before.updatedAt)) : 0;
    this.job = advanceJob(before, entry);
    this.frame = frameIn(event) ?? this.frame;
    this.phaseMs[phase] += ms;
    return { time, ms, phase, event, frame: this.frame };
  }
}

export function historyOf(entries: JournalEntry[]): JobHistory | undefined {
  const tally = new Tally();
  const steps: Step[] = [];
  for (const entry of entries) {
    const [step, last] = [tally.add(entry), steps.at(-1)];
    if (step.event.type === 'acted' && last?.event.type === 'acted') {
      const event = { ...step.event, gestures: last.event.gestures + step.event.gestures };
      steps[steps.length - 1] = { ...step, event, ms: last.ms + step.ms };
    } else steps.push(step);
  }
  const { summary } = tally;
  return summary && { ...summary, steps };
}

export function resultOf({ state, outcome }: JobSummary): (typeof RESULTS)[number] {
  if (state !== 'ended' && state !== 'paused') return 'active';
  return isFinished(outcome ?? state) ? 'finished' : 'unfinished';
}

export const workingMsOf = ({ phaseMs }: JobSummary): number => phaseMs.look + phaseMs.think + phaseMs.act;
