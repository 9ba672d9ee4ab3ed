// An EiBotBoard knows no millimetres, and does not accelerate: it turns two motors by so many steps in so much time.
import type { EbbMotors } from '../../../contracts/rig/devices.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { runUpMm, runUpMs } from '../../../contracts/rig/ramp.ts';

export type Steps = [motor1: number, motor2: number];

/** Short enough for the speed to rise smoothly, and for a stop not to wait long behind those that were sent. */
export const SLICE_MS = 25;
/** The board steps at most 25 times in a millisecond, and rounding may add a step to a slice. */
const MAX_STEPS_PER_S = 24_000;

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
const topSpeedOf = ({ stepsPerMm, oneBelt }: EbbMotors): number =>
  MAX_STEPS_PER_S / stepsPerMm / (oneBelt ? Math.SQRT2 : 1);

/** A straight line from rest to rest, as `SM` commands. */
export function* slicesOfMove(from: Pose, to: Pose, speedMmPerS: number, motors: EbbMotors): Generator<string> {
  const [start, end] = [stepsAt(from, motors), stepsAt(to, motors)];
  if (start[0] === end[0] && start[1] === end[1]) return;
  const mm = Math.hypot(to.xMm - from.xMm, to.yMm - from.yMm);
  const limits = { mmPerS: Math.min(speedMmPerS, topSpeedOf(motors)), mmPerS2: motors.mmPerS2 };
  const ms = 2 * runUpMs(mm / 2, limits);
  const fromRest = (share: number) => runUpMm(share * ms, limits) / mm;
  const slices = Math.ceil(ms / SLICE_MS);
  const sliceMs = Math.ceil(ms / slices);
  let done = [0, 0];
  for (let slice = 1; slice <= slices; slice++) {
    const share = slice / slices;
    const progress = share < 0.5 ? fromRest(share) : 1 - fromRest(1 - share);
    const due = [0, 1].map((motor) => Math.round((end[motor]! - start[motor]!) * progress));
    yield `SM,${sliceMs},${due[0]! - done[0]!},${due[1]! - done[1]!}`;
    done = due;
  }
}

/** Before version 3 no stop ends a delay, so a long one goes out in pieces. */
export function* slicesOfDwell(ms: number): Generator<string> {
  for (let leftMs = ms; leftMs > 0; leftMs -= SLICE_MS) yield `SM,${Math.min(leftMs, SLICE_MS)},0,0`;
}
