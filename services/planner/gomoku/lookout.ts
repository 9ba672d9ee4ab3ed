import { distance } from '../../../contracts/geometry.ts';
import type { Frame } from '../../../contracts/scene.ts';
import { compareFrames } from '../../../contracts/subjects.ts';
import type { Change, Comparison, Rgb } from '../../../contracts/surroundings.ts';
import { areaAround, endsOf, type Perspective } from '../perspective.ts';
import type { Robot } from '../robot.ts';
import type { Requests } from './requests.ts';

export const GLANCE_MS = 250;
/** The machine sets off only on the word of a picture that came in this recently. */
const FRESH_MS = 900;
/** A hand that passes through is not worth a word. */
const ASK_AFTER_MS = 1500;
const MOST_HARMLESS_COLOURS = 32;
/** Beds are a little larger than the travel. */
const BED_MARGIN_MM = 6;

export interface Glimpse extends Change {
  frame: Frame;
}

/** Watches for hands, by comparing each picture with one that had none. */
export class Lookout {
  private clear?: { frame: Frame; perspective: Perspective };
  private harmless: Rgb[] = [];
  private latest?: Glimpse;
  private clearAt = -Infinity;
  private hasSeenHand = false;

  constructor(
    private readonly robot: Robot,
    private readonly requests: Requests,
  ) {}

  /** Takes a picture. Stillness is judged against the one before, if `sinceLast`. */
  async glimpse({ sinceLast = false } = {}): Promise<Glimpse> {
    const { eye, run } = this.robot;
    const frame = await eye.capture();
    const arrivedAt = performance.now();
    const request = { frame, previous: sinceLast ? this.latest?.frame : undefined, clear: this.comparison() };
    const change = await run.bus.call(compareFrames, run.address, request, run);
    this.clearAt = change.hand ? -Infinity : arrivedAt;
    this.hasSeenHand ||= !!change.hand;
    return (this.latest = { frame, ...change });
  }

  /** Waits, without moving, for a picture with no hand in it. With `still`, nothing else may move in it either. */
  async untilClear({ still = false } = {}): Promise<Frame> {
    let hasAsked = false;
    for (let sinceLast = false, began = performance.now(); ; sinceLast = true) {
      const { frame, hand, isStill } = await this.glimpse({ sinceLast });
      const isVouchedFor = hasAsked && this.robot.inbox.take(({ type }) => type === 'moved');
      if (!hand && (isStill || !still || isVouchedFor)) {
        if (hasAsked) await this.requests.withdraw();
        return frame;
      }
      if (sinceLast && (hand || !isStill) && performance.now() - began > ASK_AFTER_MS) {
        await this.askToClear();
        hasAsked = true;
      }
      if (isVouchedFor) this.overrule();
      if (sinceLast || hand) await this.robot.wait(GLANCE_MS);
    }
  }

  async requireFresh(): Promise<void> {
    if (performance.now() - this.clearAt > FRESH_MS) await this.untilClear();
  }

  /** Whether a hand has been in view since this was last asked, so that the table may have changed. */
  wasDisturbed(): boolean {
    const { hasSeenHand } = this;
    this.hasSeenHand = false;
    return hasSeenHand;
  }

  /** Each key frame takes the place of the last, so that changing daylight is followed. */
  trust(frame: Frame, perspective: Perspective): void {
    this.clear = { frame, perspective };
  }

  askToClear(): Promise<void> {
    const instruction = 'Take your hand out of the camera\'s view. If there is none, press "I have moved".';
    return this.requests.ask({ need: 'clear-view', instruction, at: this.latest?.hand?.at });
  }

  /** A person who was asked to clear the view says that what lies still in it is no hand. */
  overrule(): void {
    const { hand, isStill } = this.latest ?? {};
    if (!hand || !isStill || this.requests.need !== 'clear-view') return;
    this.harmless = [...this.harmless, hand.colour].slice(-MOST_HARMLESS_COLOURS);
  }

  private comparison(): Comparison['clear'] {
    if (!this.clear) return undefined;
    const { frame, perspective } = this.clear;
    const { geometry, carriage } = this.robot.head!;
    const bed = areaAround(endsOf(geometry.travel), BED_MARGIN_MM);
    const [then, now] = [perspective.cornersOf(bed, 0), perspective.from(carriage).cornersOf(bed, 0)];
    const table = distance(then[0], now[0]) > 1 ? { then, now } : undefined;
    return { frame, pxPerMm: perspective.pxPerMm, table, harmless: this.harmless };
  }
}
