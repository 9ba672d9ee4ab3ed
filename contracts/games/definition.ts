// What a game's `index` says about it. Every host loads that file, so it holds schemas and pure functions alone.
import type { z } from 'zod';
import type { Job, JobEvent } from '../jobs/job.ts';
import type { Call, Topic } from '../messages/contract.ts';
import type { Point } from '../messages/geometry.ts';
import type { QuestionKind } from '../programs/program.ts';
import type { ToolType } from '../rig/tool.ts';
import type { DuelDefinition } from './duel.ts';

/** A line of a journal, of whichever game. One that has a `frame` makes that the job's key frame. */
export interface Entry {
  type: string;
}

/** The messages to which a game can add fields of its own. Each such field must be optional. */
export interface Fields {
  /** The request that starts a job, and the entry that opens its journal. */
  settings?: z.ZodRawShape;
  /** What a journal adds up to. */
  job?: z.ZodRawShape;
  /** What a job asks of a person. */
  request?: z.ZodRawShape;
  /** A rig profile, and its set-up for one game. */
  profile?: z.ZodRawShape;
  /** The query that comes with a photo. */
  photoQuery?: z.ZodRawShape;
  /** How the simulator lays the table. */
  deal?: z.ZodRawShape;
  /** What can be made to go wrong in the simulator. */
  faults?: z.ZodRawShape;
  /** The simulator's truth. */
  world?: z.ZodRawShape;
  /** What a simulated hand can be sent to do: for each `type`, the schema of the whole errand. */
  errands?: z.ZodRawShape;
  /** The simulator's `--sim-…` settings, each with a default. */
  simulator?: z.ZodRawShape;
  /** The gateway's settings, each of which is a flag and a variable. */
  gateway?: z.ZodRawShape;
}

export const FIELD_PARTS = [
  'settings',
  'job',
  'request',
  'profile',
  'photoQuery',
  'deal',
  'faults',
  'world',
  'errands',
  'simulator',
  'gateway',
] as const satisfies (keyof Fields)[];

/** `Own` is the type of the game's own journal entries, and `State` that of the fields which it adds to a job. */
export interface GameDefinition<Own extends Entry = Entry, State extends object = object> {
  /** In commands, routes and messages. */
  name: string;
  title: string;
  /** The tool that plays it. A rig with no gantry needs none, since a person makes the moves. */
  tool: ToolType;
  /** Whether a rig with another tool can still watch a person play. */
  canReferee?: boolean;
  /**
   * For a job that works with whichever tool it gets: the game whose tool, heights and simulated table it takes, if
   * any. It is given the job's settings, or the job.
   */
  setUpFor?(this: void, settings: Record<string, unknown>): string | undefined;
  /** Whether it taps a screen, which a rig that is too slow is not let try. */
  taps?: boolean;
  /** Whether a person plays against the robot, so that the simulator can be asked to. */
  isForTwo?: boolean;
  /** With this, and `playVirtually` in its facet `play`, the lab holds tournaments of it. */
  duel?: DuelDefinition;
  fields?: Fields;
  entries?: z.ZodType<Own>;
  subjects?: Record<string, Call | Topic>;
  /** What it asks of programs that think or read for a job, through `Table.consult`. */
  questions?: Record<string, QuestionKind>;
  /** Fields of its requests in which a client passes on what it was given, such as a whole line of `read --json`. */
  passedOn?: string[];
  /** Its section of the profile, and the `look` pose, for a machine of this size that is connected with its tool. */
  placesOn?(bedMm: Point): object;
  /** The fields with which a job begins, from the `queued` entry that holds its settings. */
  begin?(queued: Record<string, unknown>): Partial<Job & State>;
  /** What an entry changes. It is told of the common entries too. */
  advance?(job: Job & State, entry: Own | JobEvent): Partial<Job & State> | undefined;
  /** What the job was doing before this entry, where that was not looking or waiting. */
  phaseOf?(entry: Own | JobEvent, before: Job & State): 'think' | 'act' | undefined;
  /** Rejects a simulated deal that could not be played, before the table is changed or the head moves. */
  vetDeal?(
    deal: { game: string; id?: string },
    call: (contract: Call, request: object) => Promise<unknown>,
  ): Promise<unknown> | undefined;
}

/** Games that are read, solved and played alike share one definition, and the facets in its folder. */
export interface Family extends GameDefinition {
  folder: string;
}

export interface FamilyMember {
  name: string;
  title: string;
  family: Family;
}

export const defineGame = <Own extends Entry, State extends object>(
  definition: GameDefinition<Own, State>,
): GameDefinition<Own, State> => definition;
