// An EiBotBoard knows no millimetres, and does not accelerate: it turns two motors by so many steps in so much time.
import type { EbbMotors } from '../../../contracts/rig/devices.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { type AxisLimits, runUpMm, runUpMs } from '../../../contracts/rig/ramp.ts';
import { isStraightOn, lengthBetween } from '../../../lib/machine/poses.ts';

export type Steps = [motor1: number, motor2: number];

/** Short enough for the speed to rise smoothly, and for a stop not to wait long behind those that were sent. */
export const SLICE_MS = 25;
/** The board steps at most 25 times in a millisecond, and rounding may add a step to a slice. */
const MAX_STEPS_PER_S = 24_000;
/** By how much a bend may be cut. A pen may be down, so it is about a step. */
const MOST_CUT_MM = 0.01;

/** An AxiDraw counts Y towards the person in front of it, and the table counts away from them. */
export function stepsAt({ xMm, yMm }: Pose, { stepsPerMm, oneBelt }: EbbMotors): Steps {
  const [first, second] = oneBelt ? [xMm - yMm, xMm + yMm] : [xMm, -yMm];
  return [Math.round(first * stepsPerMm), Math.round(second * stepsPerMm)];
}

export function poseAt([first, second]: Steps, { stepsPerMm, oneBelt }: EbbMotors): Pose {
  const [x, y] = oneBelt ? [(first + second) / 2, (second - first) / 2] : [first, 0 - second];
  return { xMm: x / stepsPerMm, yMm: y / stepsPerMm, zMm: 0 };
}

/** What holds in every direction: on one belt, a diagonal turns one motor √2 times as fast as the head goes. */
export const limitsOf = ({ stepsPerMm, oneBelt, mmPerS2 }: EbbMotors): AxisLimits => ({
  mmPerS: MAX_STEPS_PER_S / stepsPerMm / (oneBelt ? Math.SQRT2 : 1),
  mmPerS2,
});

/** A straight line from rest to rest, as `SM` commands. It can be made longer while they are being handed out. */
export class Glide implements Iterator<string> {
  private readonly limits: AxisLimits;
  /** After the slices that have been handed out. */
  private at: Pose;
  private mmPerS = 0;

  constructor(
    private readonly from: Pose,
    private to: Pose,
    private readonly speedMmPerS: number,
    private readonly motors: EbbMotors,
  ) {
    const limits = limitsOf(motors);
    this.limits = { ...limits, mmPerS: Math.min(speedMmPerS, limits.mmPerS) };
    this.at = from;
  }

  /** False if the head must first come to rest, as it must for a corner. */
  goOnTo(to: Pose, speedMmPerS: number): boolean {
    const { from, to: via } = this;
    if (speedMmPerS !== this.speedMmPerS || !isStraightOn(from, via, to)) return false;
    const twiceArea = (via.xMm - from.xMm) * (to.yMm - from.yMm) - (via.yMm - from.yMm) * (to.xMm - from.xMm);
    if (Math.abs(twiceArea) / lengthBetween(from, to) > MOST_CUT_MM) return false;
    this.to = to;
    return true;
  }

  next(): IteratorResult<string> {
    const { at, to, limits, motors } = this;
    const leftMm = lengthBetween(at, to);
    if (leftMm === 0) return { done: true, value: undefined };
    // What is left is the end of a move from rest to rest, which has just reached the present speed.
    const nowMs = (1000 * this.mmPerS) / limits.mmPerS2;
    const wholeMm = runUpMm(nowMs, limits) + leftMm;
    const wholeMs = 2 * runUpMs(wholeMm / 2, limits);
    const leftMs = Math.max(wholeMs - nowMs, 1);
    const ms = Math.ceil(leftMs / Math.ceil(leftMs / SLICE_MS));
    const [sinceMs, untilMs] = [nowMs + ms, Math.max(0, leftMs - ms)];
    const thenLeftMm = untilMs < sinceMs ? runUpMm(untilMs, limits) : wholeMm - runUpMm(sinceMs, limits);
    const along = (axis: 'xMm' | 'yMm') => to[axis] + ((at[axis] - to[axis]) * thenLeftMm) / leftMm;
    this.at = { ...to, xMm: along('xMm'), yMm: along('yMm') };
    this.mmPerS = Math.min(limits.mmPerS, (limits.mmPerS2 * Math.min(sinceMs, untilMs)) / 1000);
    const [before, after] = [stepsAt(at, motors), stepsAt(this.at, motors)];
    return { done: false, value: `SM,${ms},${after[0] - before[0]},${after[1] - before[1]}` };
  }
}

/** Before version 3 no stop ends a delay, so a long one goes out in pieces. */
export function* slicesOfDwell(ms: number): Generator<string> {
  for (let leftMs = ms; leftMs > 0; leftMs -= SLICE_MS) yield `SM,${Math.min(leftMs, SLICE_MS)},0,0`;
}
