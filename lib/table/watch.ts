import { isDeepStrictEqual } from 'node:util';
import { type Failure, isFailure, messageOf } from '../../contracts/messages/failure.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import { sleep } from '../work/waiting.ts';
import { GLANCE_MS, type Lookout, type Watched } from './lookout.ts';
import type { Message, Reader, Seen } from './table.ts';

export const LOOK_ATTEMPTS = 3;
/** Long enough for a flash to pass. */
const LOOK_AGAIN_MS = 400;
/** On a person's turn a hand is expected for this long; after that they are told that it keeps the game waiting. */
const ASK_AFTER_MS = 6000;
/** If no picture can be read for this long, it is not for a hand. */
const PATIENCE_MS = 60_000;
/** This many equal readings will do for stillness, where something in the background never rests. */
const STEADY_READINGS = 5;

/** A hand or a flash in the picture, which the next picture may not have. */
const mayPass = (error: unknown): error is Failure =>
  isFailure(error, 'no-grid', 'unknown-game', 'unsure', 'table-changed', 'camera-fault', 'no-marker');

/** The same on a person's turn, when a hand that half covers a marker can look like a moved camera. */
export const mayPassInTime = (error: unknown): error is Failure =>
  mayPass(error) || isFailure(error, 'occluded', 'camera-moved');

export const isSameScene = <S>(reader: Reader<S>, one: Seen<S>, other: Seen<S>): boolean =>
  (reader.isSame ?? isDeepStrictEqual)(one.scene, other.scene);

interface Reading {
  reader: Reader<unknown>;
  seen: Seen<unknown>;
  /** How many in a row were the same. */
  times: number;
}

/** Reads the table with the head parked: once, or again and again while a person has it. */
export class Watch {
  /** Until the robot acts. */
  latest?: Reading;
  private blindSince?: number;
  private failingSince?: number;

  constructor(
    private readonly robot: Watched,
    private readonly lookout: Lookout,
    private readonly see: <S>(reader: Reader<S>, frame: Frame, isStill?: boolean) => Promise<Seen<S>>,
  ) {}

  /** Each picture is kept, even if it cannot be read: it shows a person why. */
  async look<S>(reader: Reader<S>, shiftView: () => Promise<void> | undefined): Promise<Seen<S>> {
    const { run, eye, logbook } = this.robot;
    for (let attempt = 1; ; attempt++) {
      try {
        const frame = await eye.captureClear();
        await logbook.keep(frame);
        const seen = await this.read(reader, frame);
        this.trust(frame);
        return seen;
      } catch (error) {
        if (!mayPass(error) || attempt === LOOK_ATTEMPTS) throw error;
        run.log.debug(`Looking again: ${messageOf(error)}`, { ...run.address });
        if (error.code === 'unsure') await shiftView();
        await sleep(LOOK_AGAIN_MS, run.signal);
      }
    }
  }

  async untilChanged<S>(reader: Reader<S>, last?: Seen<S>, hear?: (message: Message) => Promise<void>) {
    const { run, inbox, logbook } = this.robot;
    logbook.unread = undefined;
    for (;;) {
      await sleep(GLANCE_MS, run.signal);
      const wasTold = await inbox.handleEach(async (message) => {
        if (message.type === 'moved') this.lookout.overrule();
        await hear?.(message);
      });
      if (wasTold && hear) return undefined;
      const seen = await this.settledReading(reader);
      if (!seen || (last && isSameScene(reader, last, seen))) continue;
      if (last) {
        await logbook.keep(seen.frame);
        this.trust(seen.frame);
      }
      return seen;
    }
  }

  /** Hands are told from now on by comparing with this frame, if it is the one that was last read. */
  trust(frame: Frame): void {
    if (this.latest?.seen.frame.id !== frame.id) return;
    const { reader, seen } = this.latest;
    this.lookout.trust(frame, { screen: reader.screenIn?.(seen.scene), pxPerMm: reader.pxPerMmIn?.(seen.scene) });
  }

  /** Undefined while something is in the way, or moves. */
  private async settledReading<S>(reader: Reader<S>): Promise<Seen<S> | undefined> {
    const { logbook } = this.robot;
    let frame: Frame | undefined;
    try {
      const { hand, isStill, ...glimpse } = await this.lookout.glimpse({ sinceLast: true });
      frame = glimpse.frame;
      if (hand) {
        this.failingSince = undefined;
        return await this.blinded(() => this.lookout.askToClear());
      }
      const isFirst = !this.latest;
      const seen = await this.read(reader, frame, isStill);
      if (isFirst) this.trust(frame);
      await logbook.noteClearView();
      return this.latest!.times >= (isStill ? 2 : STEADY_READINGS) ? seen : undefined;
    } catch (error) {
      if (!mayPassInTime(error)) throw error;
      this.failingSince = error.code === 'occluded' ? undefined : (this.failingSince ?? performance.now());
      if (performance.now() - (this.failingSince ?? Infinity) < (reader.patienceMs?.(error) ?? PATIENCE_MS)) {
        return this.blinded(() => logbook.askToClear({ instruction: error.message }));
      }
      if (frame) await logbook.keep(frame);
      throw error;
    }
  }

  private async read<S>(reader: Reader<S>, frame: Frame, isStill?: boolean): Promise<Seen<S>> {
    const seen = await this.see(reader, frame, isStill);
    // Whatever a hand did is in this reading.
    this.lookout.isDisturbed &&= this.lookout.seesHand;
    const { latest } = this;
    const isRepeat = latest?.reader === reader && isSameScene(reader, latest.seen as Seen<S>, seen);
    this.latest = { reader, seen, times: isRepeat ? latest.times + 1 : 1 };
    this.blindSince = this.failingSince = undefined;
    return seen;
  }

  private async blinded(ask: () => Promise<void>): Promise<undefined> {
    if (this.latest) this.latest.times = 0;
    if (performance.now() - (this.blindSince ??= performance.now()) > ASK_AFTER_MS) await ask();
    return undefined;
  }
}
