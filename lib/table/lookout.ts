import { distance, mapQuad, type Point, type Quad } from '../../contracts/messages/geometry.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import { type Change, type Comparison, MOST_WAYPOINTS, type Rgb } from '../../contracts/pictures/surroundings.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { compareFrames } from '../../contracts/subjects/index.ts';
import { areaAround, endsOf } from '../camera-model/perspective.ts';
import { canMap, tableToPicture } from '../camera-model/table-mapping.ts';
import type { Guard, Head } from '../head/head.ts';
import { sleep } from '../work/waiting.ts';
import type { Eye } from './eye.ts';
import type { Inbox } from './inbox.ts';
import { type Logbook, waitsForClearView } from './logbook.ts';
import type { Run } from './run.ts';

export const GLANCE_MS = 250;
/** The machine sets off only on the word of a picture that came in this recently. */
const FRESH_MS = 700;
/** While the head moves. A camera with a long lag is asked again before it has answered. */
const PICTURES = { everyMs: 400, atOnce: 3, checkMs: 50 };
/** A hand that passes through is not worth a word. */
const ASK_AFTER_MS = 1500;
const MOST_HARMLESS_COLOURS = 32;
/** Beds are a little larger than the travel. */
const BED_MARGIN_MM = 6;
/** In widths of the travel: what a camera that has not been calibrated is taken to see. */
const USUAL_VIEW = 1.5;

interface Glimpse extends Change {
  frame: Frame;
}

/** What its watchers need of a robot. */
export interface Watched {
  run: Run;
  eye: Eye;
  head: Head | undefined;
  inbox: Inbox;
  logbook: Logbook;
}

/** A picture with no hand in it. */
interface Clear {
  frame: Frame;
  /** Where the carriage stood, if the picture shows the whole table. */
  carriage?: Point;
  /** A part of the picture that changes by itself. */
  screen?: Quad;
  /** For a camera that has not been calibrated. */
  pxPerMm?: number;
}

const placeOf = ({ xMm, yMm }: Partial<Pose>): Point | undefined =>
  xMm === undefined || yMm === undefined ? undefined : [xMm, yMm];

/** Watches for hands in every game, by comparing each picture with one that had none, also while the head moves. */
export class Lookout implements Guard {
  /** Whether a hand has been in view since the table was last read, so that it may have changed. */
  isDisturbed = false;
  private clear?: Clear;
  private harmless: Rgb[] = [];
  private isRestlessnessHarmless = false;
  private latest?: Glimpse & { askedAt: number };
  private askedAt = -Infinity;
  private clearAt = -Infinity;
  /** For each picture that is awaited, the places through which the carriage has gone since it was asked for. */
  private readonly trails = new Set<Point[]>();
  /** Where the carriage goes in the leg under way. */
  private heading: Point[] = [];
  private readonly onTheWay = new Set<Promise<unknown>>();

  constructor(private readonly robot: Watched) {}

  get seesHand(): boolean {
    return !!this.latest?.hand;
  }

  /** Takes a picture. Stillness is judged against the one before, if `sinceLast`. */
  async glimpse({ sinceLast = false } = {}): Promise<Glimpse> {
    const { eye, run, head } = this.robot;
    const askedAt = (this.askedAt = performance.now());
    const trail = [...(head ? [...head.behind, head.position] : []).map(placeOf), ...this.heading].filter(
      (place) => place !== undefined,
    );
    const reference = this.clear;
    this.trails.add(trail);
    const frame = await eye.capture().finally(() => this.trails.delete(trail));
    const arrivedAt = performance.now();
    const previous = sinceLast ? this.latest?.frame : undefined;
    const clear = reference && reference === this.clear ? await this.comparison(reference, trail) : undefined;
    const change = await run.bus.call(compareFrames, run.address, { frame, previous, clear }, run);
    this.isDisturbed ||= !!change.hand;
    if (askedAt > (this.latest?.askedAt ?? -Infinity)) {
      this.clearAt = change.hand || !clear ? -Infinity : arrivedAt;
      this.latest = { frame, ...change, askedAt };
    }
    return { frame, ...change };
  }

  /**
   * Waits, without moving, for a picture with no hand in it. With `still`, nothing else may move in it either. While no
   * picture is known to be clear, a hand is told by its moving, and the first picture without one is taken for clear.
   */
  async untilClear({ still = false } = {}): Promise<Frame> {
    const { inbox, logbook, run, head } = this.robot;
    await head?.settle();
    const needsTwo = still || !this.clear;
    let hasAsked = false;
    for (let sinceLast = false, began = performance.now(); ; sinceLast = true) {
      const { frame, hand, isStill, movingSkin } = await this.glimpse({ sinceLast });
      const isVouchedFor = hasAsked && inbox.take(({ type }) => type === 'moved');
      if (isVouchedFor) this.overrule();
      this.isRestlessnessHarmless ||= isVouchedFor && !hand;
      const isRestless = needsTwo && !this.isRestlessnessHarmless && (still ? isStill === false : !!movingSkin);
      this.isDisturbed ||= isRestless;
      if (!hand && !isRestless && (sinceLast || !needsTwo)) {
        if (hasAsked) await logbook.noteClearView();
        if (head) this.clear ??= { frame };
        this.clearAt = performance.now();
        return frame;
      }
      if (sinceLast && performance.now() - began > ASK_AFTER_MS) {
        await this.askToClear();
        hasAsked = true;
      }
      if (sinceLast || hand) await sleep(GLANCE_MS, run.signal);
    }
  }

  async requireFresh(): Promise<void> {
    if (this.clear && performance.now() - this.clearAt < FRESH_MS) return;
    const clearBefore = this.clearAt;
    if (this.onTheWay.size > 0) await Promise.race(this.onTheWay);
    if (!this.clear || this.clearAt <= clearBefore) await this.untilClear();
  }

  async during<T>(way: Partial<Pose>[], move: () => Promise<T>): Promise<T> {
    const heading = way.map(placeOf).filter((place) => place !== undefined);
    const here = placeOf(this.robot.head!.position);
    const staysPut = heading.length > 0 && heading.every((place) => distance(place, here ?? place) === 0);
    // A table that slides under the camera can be compared with itself only if it is known where it was and may be.
    if (this.slides && !staysPut && !(heading.length > 0 && this.clear?.carriage)) {
      this.clear = undefined;
      return move();
    }
    this.heading = heading;
    for (const trail of this.trails) trail.push(...heading);
    return this.meanwhile(move).finally(() => (this.heading = []));
  }

  /** Keeps watch during the work, so that no hand is missed, and the head can set off as soon as that is done. */
  async meanwhile<T>(work: () => Promise<T>): Promise<T> {
    if (!this.robot.head || !this.clear) return work();
    this.glimpseIfDue();
    const timer = setInterval(() => this.glimpseIfDue(), PICTURES.checkMs);
    return work().finally(() => clearInterval(timer));
  }

  /** For a picture in which the parked head has read the table. Each takes the place of the last, as daylight changes. */
  trust(frame: Frame, known: Pick<Clear, 'screen' | 'pxPerMm'> = {}): void {
    const { head } = this.robot;
    const carriage = head && canMap(head.geometry) ? placeOf(head.position) : undefined;
    if (head ?? known.pxPerMm) this.clear = { frame, carriage, ...known };
  }

  askToClear(): Promise<void> {
    const instruction =
      'Take your hand out of the camera\'s view. If there is none, press "I have moved", or resume the job.';
    const at = this.latest?.hand?.at ?? this.latest?.movingSkin;
    return this.robot.logbook.askToClear({ instruction, at });
  }

  /** A person who was asked to clear the view says that what lies still in it is no hand. */
  overrule(): void {
    const { hand, isStill } = this.latest ?? {};
    if (!hand || !isStill || !waitsForClearView(this.robot.logbook.job)) return;
    this.harmless = [...this.harmless, hand.colour].slice(-MOST_HARMLESS_COLOURS);
  }

  private get slides(): boolean {
    const { movesIn, carriesCamera } = this.robot.head!.geometry.table;
    return movesIn.length > 0 && !carriesCamera;
  }

  private glimpseIfDue(): void {
    if (this.onTheWay.size >= PICTURES.atOnce || performance.now() - this.askedAt < PICTURES.everyMs) return;
    // If it fails, the next leg waits for a picture of its own, whose failure is reported.
    const glimpse: Promise<unknown> = this.glimpse()
      .catch(() => undefined)
      .finally(() => this.onTheWay.delete(glimpse));
    this.onTheWay.add(glimpse);
  }

  private async comparison(clear: Clear, trail: Point[]): Promise<Comparison['clear']> {
    const { frame, carriage, screen } = clear;
    const { harmless } = this;
    const { head, eye } = this.robot;
    if (clear.pxPerMm && !carriage) return { frame, harmless, pxPerMm: clear.pxPerMm };
    const [{ geometry }, picture] = [head!, await eye.sizeOf(frame)];
    const { xMm, yMm } = areaAround(endsOf(geometry.travel), BED_MARGIN_MM);
    if (!canMap(geometry)) return { frame, harmless, pxPerMm: picture.widthPx / (USUAL_VIEW * (xMm[1] - xMm[0])) };

    const bed: Quad = [
      [xMm[0], yMm[1]],
      [xMm[1], yMm[1]],
      [xMm[1], yMm[0]],
      [xMm[0], yMm[0]],
    ];
    const bedFrom = (place: Point) => mapQuad(bed, tableToPicture(picture, geometry, place));
    const then = bedFrom(carriage ?? [geometry.look.xMm, geometry.look.yMm]);
    const pxPerMm = distance(then[0], then[2]) / distance(bed[0], bed[2]);
    const way = this.slides && carriage ? trail.map(bedFrom) : [];
    const hasSlid = way.some((corners) => distance(corners[0], then[0]) > 1);
    const table = hasSlid ? { then, now: way.at(-1)!, via: way.slice(0, -1).slice(-MOST_WAYPOINTS) } : undefined;
    return { frame, pxPerMm, table, harmless, screen };
  }
}
