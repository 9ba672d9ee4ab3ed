// A game's facet `play`, which the planner loads.
import type { Entry } from '../../contracts/games/definition.ts';
import type { Job, Outcome } from '../../contracts/jobs/job.ts';
import type { User } from '../../contracts/people/access.ts';
import type { Failure } from '../../contracts/messages/failure.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { Bus } from '../bus/bus.ts';
import type { DuelTable } from '../tournaments/duel.ts';
import type { Caller, Message, Table } from './table.ts';

export interface Play<State extends Job = Job, Own extends Entry = Entry> {
  /** Plays a job to its end. It is called anew after every pause, so it starts from `table.job` and a look. */
  play(table: Table<State, Own>): Promise<Outcome>;
  /** Plays a duel with no rig, from `table.job` on. `takeTurn` asks its players, and keeps their clocks. */
  playVirtually?(table: DuelTable<State, Own>): Promise<Outcome>;
  /**
   * How much is left to do after this entry, if it tells. A job that keeps pictures and asks things without reaching a
   * new low is paused. By default, each of the game's entries that has no frame means `less`.
   */
  leftAfter?(this: void, entry: Own): number | 'less' | undefined;
  /** What the picture shows of this game, if anything: "a board (9x9)". Other games then refuse to play on it. */
  recognise?(frame: Frame, call: Caller): Promise<string | undefined>;
  /**
   * Whether the picture shows a fresh game, as `request` asks for it. A queued job then starts on a real table by
   * itself; without this, it waits for a person to say that the table is ready.
   */
  isLaidFor?(request: { game: string }, frame: Frame, call: Caller): Promise<boolean>;
  /** Whether the rig's button is a message to the game, and not only a way to say that the view is clear. */
  hearsButton?: boolean;
  /** Serves the game's own subjects of the planner. With the request's `caller`, another person's job is refused. */
  serve?(bus: Bus, jobsOf: (rig: string, caller?: User) => Jobs<State, Own>): void | Promise<void>;
}

/** What a game's own subjects can do to a rig's latest job, which may be one of another game. */
export interface Jobs<State extends Job = Job, Own extends Entry = Entry> {
  /** Resolves once the job has heard it or, with `isLast`, has ended. Undefined if no job of that game runs. */
  tell(game: string, message: Message, options?: { isLast?: boolean }): Promise<Job | undefined>;
  /** Resumes the paused job after one more entry. */
  resumeAfter(entryFor: (paused: State | undefined, call: Caller) => Promise<Own>): Promise<Job>;
  /** Ends the job of that name as `stopped`, whether it runs or is paused. */
  end(job: string, cause: Failure): Promise<void>;
  /** Undefined if no job is paused, or `endOf` gives it no end. */
  endPaused(endOf: (paused: State) => { entry: Own; outcome: Outcome } | undefined): Promise<Job | undefined>;
}
