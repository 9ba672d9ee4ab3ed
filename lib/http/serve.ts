// A game's facet `serve`, which the gateway loads.
import type { z } from 'zod';
import type { Entry } from '../../contracts/games/definition.ts';
import type { Job, JobEvent } from '../../contracts/jobs/job.ts';
import type { PhotoQuery } from '../../contracts/lab/operator.ts';
import type { Address, Call } from '../../contracts/messages/contract.ts';
import type { Problem } from '../../contracts/messages/problem.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { Label } from '../../contracts/pictures/label.ts';
import type { Attempt, StageHints } from '../../contracts/pictures/stages.ts';
import type { Bus } from '../bus/bus.ts';
import type { Lab } from '../lab/lab.ts';
import type { ServiceContext } from '../service/service.ts';
import type { App } from './server.ts';

/** `Own` is the type of the game's journal entries, and `Settings` that of its `fields.gateway`. */
export interface Serve<Own extends Entry = Entry, Settings = object> {
  /** Adds the game's routes, and starts whatever else it runs in the gateway. */
  start?(gateway: Gateway<Settings>): void | Promise<void>;
  /** Its part in `POST /api/solve`. A photo of something else fails with `no-grid` or `unknown-game`. */
  photo?: {
    reply: z.ZodObject<z.ZodRawShape>;
    answer(asker: Asker, frame: Frame, query: PhotoQuery): Promise<Record<string, unknown>>;
  };
  /** What the rules have to say of a `scene` whose stages are shown. */
  review?(asker: Asker, attempt: Attempt, scene: object, hints: StageHints): Promise<Attempt>;
  /** If the last entry is a person's correction: its frame, and what that shows. `job` is what the journal adds up to. */
  caseAtEndOf?(journal: (Own | JobEvent)[], job: Job): { frame: Frame; label: Label } | undefined;
  /** Of the reading that an entry holds, for the metrics. */
  confidenceIn?(entry: Own): number | undefined;
}

export interface Gateway<Settings = object> extends ServiceContext<Settings> {
  app: App;
  lab: Lab;
  /** A rig's live view, which all its viewers share. */
  watch: (rig: string, signal?: AbortSignal) => AsyncIterable<Sight>;
}

/** What a camera shows, or why it shows nothing. */
export type Sight = { jpeg: Buffer } | { error: Problem };

/** Calls services for an HTTP client, for as long as that stays connected. */
export interface Asker {
  bus: Bus;
  signal: AbortSignal;
}

export const ask = <C extends Call>({ bus, signal }: Asker, contract: C, request: z.input<C['request']>) =>
  bus.call(contract, {} as Address<C>, request, { signal });

export const pathOf = ({ frame }: { frame: Frame }): string => `/api/frames/${frame.id}`;
