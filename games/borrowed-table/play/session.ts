import { createHash } from 'node:crypto';
import { once } from 'node:events';
import type { z } from 'zod';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { Locating, MotionResult, TableView } from '../../../contracts/programs/table.ts';
import { compareFrames } from '../../../contracts/subjects/index.ts';
import { Arm } from '../../../lib/head/arm.ts';
import type { Reader, Seen, Table } from '../../../lib/table/table.ts';
import { oneAtATime, unlessAborted } from '../../../lib/work/waiting.ts';
import type { LoanEntry, LoanJob } from '../journal.ts';
import type { Motion } from './motions.ts';

/** Nothing of a job is ever dropped, so a program in a loop must not fill the disk. */
export const MOST_ENTRIES = 2000;
const MOST_WAITING = 8;
/** Over the hover height, which clears the things on the table for the bare tool alone. */
const CARRYING_RISE_MM = 8;

class CarefulArm extends Arm {
  protected override get carryZMm(): number {
    const { tool, travel, homing } = this.head.geometry;
    return homing.z === 'servo' ? tool.hoverZMm : Math.min(tool.hoverZMm + CARRYING_RISE_MM, travel.zMm[1]);
  }
}

/** What the program can put right by asking otherwise. Anything else pauses the job, as it would a game. */
const isMistake = (error: unknown) =>
  isFailure(error, 'bad-input', 'out-of-reach', 'wrong-tool', 'repeated-motion', 'too-large', 'cancelled');

const digestOf = (request: object) => createHash('sha256').update(JSON.stringify(request)).digest('hex').slice(0, 16);

/** The result that the journal has for a step, or undefined if the step is new. Fails if it must not be made. */
export function earlierResult({ loan }: LoanJob, request: { step: number }): MotionResult | undefined {
  const [{ last }, { step }] = [loan!, request];
  if (!last || step > last.step) return undefined;
  if (step < last.step || digestOf(request) !== last.digest) {
    throw new Failure('repeated-motion', `Step ${last.step} has been taken, so a new motion needs a higher number.`);
  }
  return last.result ?? { isDone: false };
}

/** One run of a borrowed table, from its start or resumption to its pause or end. It does one thing at a time. */
export class Session {
  /** Its scene counts how often the table has changed. */
  private seen?: Seen<number>;
  private hasMoved = false;
  private waiting = 0;
  /** Of the look under way. */
  private asker?: AbortSignal;
  private readonly inTurn = oneAtATime();
  private readonly ended = new AbortController();
  private readonly over: AbortSignal;
  private readonly givenBack = givenBack();

  private readonly reader: Reader<number> = {
    hearsResume: true,
    read: async ({ frame }) => {
      const { seen, table } = this;
      this.asker?.throwIfAborted();
      if (!seen) return 0;
      return seen.scene + Number(!(await table.call(compareFrames, { frame, previous: seen.frame })).isStill);
    },
  };

  constructor(readonly table: Table<LoanJob, LoanEntry>) {
    this.over = AbortSignal.any([table.signal, this.ended.signal]);
    table.useArm((machine) => new CarefulArm(machine));
  }

  get isOpen(): boolean {
    return !this.over.aborted;
  }

  /** Hands are told by comparing with the first look, so that comes before anything that the program asks. */
  async run(): Promise<'done'> {
    this.inTurn(() => this.see(this.table.look(this.reader))).catch((error: unknown) => this.ended.abort(error));
    if (!this.over.aborted) await once(this.over, 'abort');
    await this.inTurn(() => Promise.resolve());
    if (this.ended.signal.reason === this.givenBack) return 'done';
    throw this.over.reason;
  }

  /** Work whose asker has gone before its turn is left out. Once begun, it goes on. */
  async take<T>(asker: AbortSignal, work: () => T | Promise<T>): Promise<T> {
    if (this.waiting >= MOST_WAITING) {
      throw new Failure('too-many', `${MOST_WAITING} requests wait for this table; send one at a time.`);
    }
    this.waiting++;
    // One that was given up makes room for its repeat, and must not hold on to its request until its turn comes.
    let wanted: typeof work | undefined = work;
    const working = this.inTurn(async () => {
      this.over.throwIfAborted();
      asker.throwIfAborted();
      try {
        return await wanted!();
      } catch (error) {
        if (!isMistake(error) && error !== asker.reason) this.ended.abort(error);
        throw error;
      }
    });
    return unlessAborted(working, asker).finally(() => {
      this.waiting--;
      wanted = undefined;
    });
  }

  async look(untilChanged: boolean, asker: AbortSignal): Promise<TableView> {
    const { table, reader } = this;
    this.requireRoom();
    this.asker = asker;
    const looking = untilChanged ? this.personsTurn() : table.look(reader);
    const { frame } = await this.see(looking.finally(() => (this.asker = undefined)));
    return { frame, picture: await table.sizeOf(frame), area: table.area, tool: table.rig?.tool.type };
  }

  locate({ pixels, points }: z.output<typeof Locating>) {
    const { toTable, toPicture } = this.seen!;
    function tidy(point: Point): Point {
      if (point.every(Number.isFinite)) return point.map((each) => rounded(each, 2)) as Point;
      throw new Failure('bad-input', 'A place lies too far outside the picture to be found.');
    }
    return { points: pixels.map(toTable).map(tidy), pixels: points.map(toPicture).map(tidy) };
  }

  /** The journal has the step before the machine does, so not even a crash lets it be made twice. */
  async move<Request extends { step: number }>(
    request: Request,
    prepare: (table: Table, request: Request) => Motion,
  ): Promise<MotionResult> {
    const [{ table }, { step }] = [this, request];
    const earlier = earlierResult(table.job, request);
    if (earlier) return earlier;
    this.requireRoom();
    const motion = prepare(table, request);
    await table.record({ type: 'step-begun', step, digest: digestOf(request), purpose: motion.purpose });
    this.hasMoved = true;
    const result = await motion.make();
    await table.record({ type: 'step-ended', step, result });
    return result;
  }

  ask(instruction: string | undefined): Promise<void> {
    this.requireRoom();
    return this.table.ask(instruction === undefined ? undefined : { instruction });
  }

  async note(text: string): Promise<void> {
    this.requireRoom();
    await this.table.record({ type: 'noted', text });
  }

  /** The last picture shows what the program has left behind. */
  async release(): Promise<void> {
    if (this.hasMoved) await this.see(this.table.look(this.reader));
    this.ended.abort(this.givenBack);
  }

  /** A change that the camera cannot see ends it too, if the person says so. */
  private async personsTurn(): Promise<Seen<number>> {
    const { table, reader } = this;
    const seen = (await table.untilChanged(reader, this.seen, () => Promise.resolve())) ?? (await table.look(reader));
    await table.ask();
    return seen;
  }

  private async see(looking: Promise<Seen<number>>): Promise<Seen<number>> {
    this.seen = await looking;
    this.hasMoved = false;
    await this.table.record({ type: 'looked', frame: this.seen.frame });
    return this.seen;
  }

  private requireRoom(): void {
    if (this.table.job.loan!.entries < MOST_ENTRIES) return;
    throw new Failure(
      'too-large',
      `A job has room for ${MOST_ENTRIES} looks, steps, notes and requests; borrow the table anew.`,
    );
  }
}

export const givenBack = (): Failure => new Failure('game-over', 'The table has been given back.');
