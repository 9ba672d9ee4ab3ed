// Firmware says when a move is queued and when all have ended, but not how far it has come. So that is reckoned here.
import { rounded } from '../../contracts/messages/geometry.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { type AxisLimits, runUpMs } from '../../contracts/rig/ramp.ts';
import { median } from '../geometry/statistics.ts';
import type { Line } from './plan.ts';
import { axesOf, isStraightOn, lengthBetween, withTarget } from './poses.ts';

/** Firmware settles how a move ends as it begins it. So a line goes out in pieces, and only the last is planned to stop. */
const PIECE = { ms: 150, leastMm: 0.5, most: 4 };
/** With fewer moves queued, Marlin waits 100 ms before it sets off. */
const ENOUGH_TO_START = 3;
/** For the next motion to be asked for, admitted and sent. */
const HANDOVER_MS = 150;
/** After this much the machine is waited for, so that errors of the reckoning cannot add up. */
const LONGEST_RUN_MS = 4000;
/** A shorter run says more about delays than about the machine. */
const TELLING_MS = 250;
/** No machine is quicker than its limits by this much. A simulator may be many times so. */
const SPED_UP = 0.6;
/** Beyond this the limits say little about the machine, or the host is too busy to keep up with it. */
const SLOWEST_PACE = 2;
const REMEMBERED_RUNS = 3;

/** Reckons how much of what has been queued is left, so that the queue need neither run out nor grow long. */
export class Pacer {
  /** Since the last rest: when each line was sent, and how long the machine's limits say that it takes. */
  private queued: { sentAt: number; ms: number }[] = [];
  /** The lines that lead straight on to the end of the queue, as one. */
  private straight?: Line;
  private isReckoned = true;
  /** Of the latest runs: the time that each took, over the time that was reckoned. */
  private paces: number[] = [];

  constructor(
    private readonly xyLimits: AxisLimits,
    private readonly zLimits: AxisLimits,
    private readonly now = () => performance.now(),
  ) {}

  /** Whether it is known well enough when the machine will come to rest. */
  get mayGoOn(): boolean {
    return this.isReckoned && this.knowsPace && this.reckonedMs() < LONGEST_RUN_MS;
  }

  get leftMs(): number {
    const restsAt = this.queued.reduce((end, { sentAt, ms }) => Math.max(end, sentAt) + this.pace * ms, 0);
    return Math.max(0, restsAt - this.now());
  }

  /** With this much left, the next motion must be asked for. A travel must not have begun to brake by then. */
  get leadMs(): number {
    const { straight } = this;
    if (!straight?.isTravel) return HANDOVER_MS;
    const { mmPerS, mmPerS2 } = this.limitsOn(straight);
    return HANDOVER_MS + this.pace * (PIECE.ms + (1000 * mmPerS) / mmPerS2);
  }

  /** Sends the lines. Resolves with how long they will take, once that can be told. */
  async send(lines: Line[], moveTo: (target: Partial<Pose>, line: Line) => Promise<void>): Promise<number | undefined> {
    let runMs = 0;
    for (const line of lines) {
      const [isFirst, sentAt, ms] = [this.queued.length === 0 && lines.length === 1, this.now(), this.extend(line)];
      this.queued.push({ sentAt, ms });
      runMs += this.pace * ms;
      for (const target of this.piecesOf(line, ms, isFirst)) await moveTo(target, line);
    }
    return this.knowsPace ? runMs : undefined;
  }

  /** Something has been queued that takes an unknown time. */
  loseTrack(): void {
    this.isReckoned = false;
  }

  cameToRest(): void {
    const { queued } = this;
    if (this.isReckoned && this.reckonedMs() >= TELLING_MS) {
      // Only the lines since the queue last ran out tell the pace; any others make it seem slower than it is.
      const paces = queued.flatMap(({ sentAt }, first) => {
        const [ms, tookMs] = [this.reckonedMs(first), this.now() - sentAt];
        return ms >= TELLING_MS ? Math.max(tookMs < SPED_UP * ms ? 0 : 1, (tookMs - HANDOVER_MS) / ms) : [];
      });
      this.paces = [...this.paces, Math.min(...paces)].slice(-REMEMBERED_RUNS);
    }
    this.queued = [];
    this.straight = undefined;
    this.isReckoned = true;
  }

  private get knowsPace(): boolean {
    return this.paces.length > 0 && median(this.paces) <= SLOWEST_PACE;
  }

  private get pace(): number {
    return this.knowsPace ? median(this.paces) : 0;
  }

  private reckonedMs(first = 0): number {
    return this.queued.slice(first).reduce((sum, { ms }) => sum + ms, 0);
  }

  /** How much longer the queue is with this line. One that leads straight on spares a stop. */
  private extend(line: Line): number {
    const before = this.straight;
    const goesOn = before && before.mmPerS > 0.99 * line.mmPerS && before.mmPerS < 1.01 * line.mmPerS;
    const joined =
      goesOn && isStraightOn(before.from, line.from, withTarget(line.from, line.target)) ? before : undefined;
    this.straight = { ...line, from: joined?.from ?? line.from, target: withTarget(line.from, line.target) };
    return this.msFor(this.straight) - (joined ? this.msFor(joined) : 0);
  }

  private piecesOf({ from, target, isTravel }: Line, ms: number, isFirst: boolean): Partial<Pose>[] {
    const wanted = Math.max(Math.round((this.pace * ms) / PIECE.ms), isFirst && this.pace >= 1 ? ENOUGH_TO_START : 1);
    const count = isTravel
      ? Math.min(wanted, PIECE.most, Math.floor(lengthBetween(from, withTarget(from, target)) / PIECE.leastMm))
      : 1;
    const along = (share: number) =>
      Object.fromEntries(
        axesOf(target).map((axis) => [axis, rounded(from[axis] + share * (target[axis]! - from[axis]), 3)]),
      );
    return [...Array.from({ length: count - 1 }, (_, piece) => along((piece + 1) / count)), target];
  }

  private msFor(line: Line): number {
    const mm = lengthBetween(line.from, withTarget(line.from, line.target));
    return mm === 0 ? 0 : 2 * runUpMs(mm / 2, this.limitsOn(line));
  }

  private limitsOn({ from, target, mmPerS }: Line): AxisLimits {
    const to = withTarget(from, target);
    const [mm, acrossMm, upMm] = [
      lengthBetween(from, to),
      Math.hypot(to.xMm - from.xMm, to.yMm - from.yMm),
      Math.abs(to.zMm - from.zMm),
    ];
    const least = (limit: keyof AxisLimits) =>
      Math.min((this.xyLimits[limit] * mm) / acrossMm, (this.zLimits[limit] * mm) / upMm) || Infinity;
    return { mmPerS: Math.min(mmPerS, least('mmPerS')), mmPerS2: least('mmPerS2') };
  }
}
