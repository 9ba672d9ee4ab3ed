import type { Entry } from '../../contracts/games/definition.ts';
import type { Job, JobEvent } from '../../contracts/jobs/job.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import { distance, type Quad, rounded } from '../../contracts/messages/geometry.ts';
import { firstFew } from '../../contracts/messages/listing.ts';

/** What `varies` is another answer, which may be as good. It is told, but is no difference. */
export const RESULTS = ['same', 'varies', 'different', 'missing'] as const;

export interface Verdict {
  result: (typeof RESULTS)[number];
  detail?: string;
}

/** A check that throws has found a difference. */
export type Check = { of: 'vision'; run: (picture: Buffer) => Promise<Verdict> } | { of: 'solver'; run: () => Verdict };

/** The facet `show/terminal/replay`: what can be done again of one entry. `before` is the job until then. */
export type Replayer<Own extends Entry = never, OwnJob extends Job = Job> = (
  event: Own | JobEvent,
  before: OwnJob,
  earlier: (Own | JobEvent)[],
) => Check[];

/** Generous, so that a slow machine finds no differences of its own. */
export const SEARCH_MS = 25_000;
/** Of a cell; a tap or a stone would notice no less. */
const CORNER_TOLERANCE = 0.2;
const MOST_NAMED = 6;
const REFUSALS = ['no-grid', 'unknown-game', 'unsure', 'occluded', 'table-changed', 'no-solution', 'several-solutions'];

export const SAME: Verdict = { result: 'same' };

export const varies = (detail: string): Verdict => ({ result: 'varies', detail });

/** The same, unless one of these tells of a difference. */
export function verdictOn(...differences: (string | false | undefined)[]): Verdict {
  const detail = differences.filter(Boolean).join(' ');
  return detail ? { result: 'different', detail } : SAME;
}

export const listed = (items: string[]): string => firstFew(items, MOST_NAMED, '; ');

export function changedCells(then: string[], now: string[], nameOf: (column: number, row: number) => string): string[] {
  return then.flatMap((line, row) =>
    [...line].flatMap((was, column) => {
      const is = now[row]?.[column] ?? 'nothing';
      return is === was ? [] : `${nameOf(column, row)} was ${was} and is now ${is}`;
    }),
  );
}

export function cornerShift(then: Quad, now: Quad, cellsAcross: number): string | false {
  const shiftPx = Math.max(...then.map((corner, at) => distance(corner, now[at]!)));
  const cellPx = distance(then[0], then[1]) / cellsAcross;
  return shiftPx > CORNER_TOLERANCE * cellPx && `A corner lies ${rounded(shiftPx, 1)} px from where it was found.`;
}

/** Of a picture that the job gave up on. `read` says what it makes of the picture, or fails. */
export function checkRefusal(entry: Entry, read: (picture: Buffer) => Promise<string>): Check[] {
  const event = entry as JobEvent;
  if ((event.type !== 'paused' && event.type !== 'ended') || !event.frame) return [];
  const { code } = (event.type === 'paused' ? event.reason : event.error) ?? {};
  if (!code || !REFUSALS.includes(code)) return [];
  async function run(picture: Buffer): Promise<Verdict> {
    try {
      return verdictOn(`It was refused as ${code}, and is now read as ${await read(picture)}.`);
    } catch (error) {
      if (error instanceof Failure && error.code === code) return SAME;
      throw error;
    }
  }
  return [{ of: 'vision', run }];
}
