// A game's facet `show/console`. It is bundled with the console, so only a built-in game can have one.
import type { ComponentChildren, ComponentType } from 'preact';
import type { Entry } from '../../contracts/games/definition.ts';
import type { Job, JobEvent } from '../../contracts/jobs/job.ts';
import type { PictureSize } from '../../contracts/pictures/frame.ts';
import type { Kind } from './lab/kinds.ts';
import type { PageProps } from './lab/session.ts';

export type FormProps = Pick<PageProps, 'session'> & { kind: Kind };
export type GamePageProps = PageProps & { kind: Kind };

/** Marks to draw over a picture, in its pixels. */
export interface Sight {
  picture: PictureSize;
  marks: ComponentChildren;
}

export interface LiveSight extends Sight {
  /** It follows the word "Sees". */
  caption: string;
  /** The size of the ring round a place that a person is asked to touch. */
  ringPx?: number;
}

/** `Own` is the type of the game's jobs, and `Event` that of its journal's entries. */
export interface ConsoleFacet<Own extends Job = Job, Event extends Entry = Entry> {
  /** Shown at the address `#NAME`. */
  Page?: ComponentType<GamePageProps>;
  /** The `NewJob` of its page, with which the queue's page offers the game. */
  Form?: ComponentType<FormProps>;
  /** It follows "The rig is busy with" and "Watch". */
  called?: string;
  /** What lies on the bed during a game. */
  things?: string;
  /** What the tool is lowered onto, when its touch height is taught. */
  touches?: string;

  /** Only a program can play it, so neither the start page nor that of vision offers it. */
  isForPrograms?: boolean;
  /** On the start page. `art` is drawn in a square of 60. */
  card?: { title?: string; invitation: (games: string[]) => string; art: ComponentChildren };
  /** The request for a job that the simulated rig plays by itself. A game that has one is part of the tour. */
  demo?(games: string[]): object;
  /** When the tour may move on, if the job has not ended. */
  hasShownEnough?(job: Own): boolean;

  /**
   * How a person meets the job's requests. With `turns`, the default, they may touch the table at any time, and say
   * when they have moved. With `errands` they touch the one place that is ringed. With `own` the page sees to it.
   */
  requests?: 'turns' | 'errands' | 'own';
  /** What a job is doing, once there is more to say than that it is looking. */
  activityOf?(job: Own): string | undefined;
  /** Of a job that was played to its end. */
  resultOf?(job: Own): string;
  progressOf?(job: Own): { done: number; total: number };
  /** What the job last saw, and what it means to do there. */
  sightOf?(job: Own): LiveSight | undefined;

  /** Over a key frame in the history. `taken` is the entry that brought the frame, and `shown` that of the step. */
  stepSightOf?(taken: Event | JobEvent, shown: Event | JobEvent): Sight | undefined;
  /** In the history, in place of a picture: a game on a virtual board, as it stands after these entries. */
  VirtualBoard?: ComponentType<{ journal: (Event | JobEvent)[] }>;
  /** Files under `/api/jobs/JOB/`. */
  downloadsOf?(journal: (Event | JobEvent)[]): { label: string; file: string }[];

  /** What the page of stages tells the reader, in that field of its query. */
  stageHint?: {
    field: string;
    /** What the job knew when it took the picture of the entry at `taken`. */
    knownAt(journal: (Event | JobEvent)[], taken: number, game: string): string | number | undefined;
  };
  /** For a photo of this game that was uploaded on another's page. Undefined if the answer is not of this game. */
  describeAnswer?(answer: object): string | undefined;
}

/** The download of a job in which a person corrected the camera. */
export const CORRECTED_CASES = { label: 'Labelled cases', file: 'cases.zip' };
