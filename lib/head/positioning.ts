import { Failure } from '../../contracts/messages/failure.ts';
import { clamp, distance, type Point, rounded } from '../../contracts/messages/geometry.ts';
import type { Placement } from '../../contracts/rig/bring-up.ts';
import type { CameraModel } from '../../contracts/rig/camera-model.ts';
import type { Step } from '../../contracts/rig/motion.ts';
import { towardsMiddle } from '../camera-model/itinerary.ts';
import { type Fix, isComplete } from '../camera-model/locate.ts';
import type { Eye } from '../table/eye.ts';
import type { Head } from './head.ts';

const MAX_ROUNDS = 5;
const TOLERANCE_MM = 0.2;
/** A coarse camera cannot see a fifth of a millimetre, and a fine one need not look for less than 1.5 px. */
const TOLERANCE_PX = [0.5, 1.5] as const;
/** A look is skipped while this many standard errors stay within the tolerance. */
const SAFETY = 2.5;
/** Assumed of a machine that was calibrated as accurate, once it has been seen this far out of place. */
const SLIP_ONCE_SEEN = { share: 0.005, afterMm: 0.5 };
const RETREATS_MM = [12, 30, 60];

export interface Errand {
  target: Point;
  purpose: string;
  /** The hover height by default. */
  travelZMm?: number;
  /** What the tool does there. */
  then: Step[];
  /** Whether another motion follows at once. */
  goesOn?: boolean;
}

/** Brings the tip over a point, and corrects by camera unless the machine can be trusted that far. */
export async function place(head: Head, eye: Eye, errand: Errand): Promise<Placement> {
  const { cameraModel: model, tool } = head.geometry;
  const { target, purpose, then, goesOn, travelZMm = tool.hoverZMm } = errand;
  const travel = (to: Point): Step => ({ type: 'move', ...head.aimAt(to), zMm: travelZMm, aslant: true });
  if (!model || !needsLook(head, model, target)) {
    await head.move(purpose, [travel(target), ...then], { goesOn });
    return { rounds: 0, looks: 0 };
  }

  let looks = 0;
  async function look(): Promise<{ carriage: Point; pxPerMm: number } | undefined> {
    looks++;
    const { carriage, pxPerMm } = await eye.fix(model!, head.position);
    if (!isComplete(carriage)) return undefined;
    await head.foundAt(carriage);
    return { carriage, pxPerMm };
  }

  for (let rounds = 0; rounds <= MAX_ROUNDS; rounds++) {
    await head.move(`${rounds === 0 ? 'aim' : 'correct'}: ${purpose}`, [travel(target)]);
    const seen = await look();
    if (!seen) {
      await lookFromElsewhere(head, target, (why, to) => head.move(why, [travel(to)]), look);
      await head.move(purpose, [travel(target), ...then]);
      return { rounds: rounds + 1, looks };
    }
    const errorPx = distance(seen.carriage, target) * seen.pxPerMm;
    if (errorPx > clamp(TOLERANCE_MM * seen.pxPerMm, ...TOLERANCE_PX)) continue;
    if (then.length > 0) await head.move(purpose, then, { goesOn });
    return { rounds, looks, errorPx: rounded(errorPx, 2) };
  }
  throw offTarget(MAX_ROUNDS);
}

export const offTarget = (rounds: number): Failure =>
  new Failure(
    'off-target',
    `After ${rounds} corrections the tool is still off its target; check that the machine moves freely, and calibrate again.`,
  );

/** Takes the position from a place near the target, from where few steps can be lost. */
export async function lookFromElsewhere(
  head: Head,
  target: Point,
  goTo: (purpose: string, place: Point) => Promise<void>,
  findHead: () => Promise<unknown>,
): Promise<void> {
  const [near, further, far] = towardsMiddle(head.geometry, target, RETREATS_MM) as [Point, Point, Point];
  // A tube lamp's reflection is a stripe, along which the way to the middle may run.
  const aside = [1, -1].map((way): Point => [
    target[0] - way * (further[1] - target[1]),
    target[1] + way * (further[0] - target[0]),
  ]);
  for (const retreat of [near, further, ...aside, far]) {
    await goTo('bring the marker into view', retreat);
    if (await findHead()) return;
  }
  throw new Failure('no-marker', 'The camera cannot find the markers; uncover them, shade any glare, and try again.');
}

function needsLook({ geometry, odometer, carriage }: Head, model: CameraModel, target: Point): boolean {
  if (geometry.positioning !== 'auto') return geometry.positioning === 'closed-loop';
  const slip = Math.max(model.slip, odometer.hasSlipped ? SLIP_ONCE_SEEN.share : 0);
  return SAFETY * odometer.doubtMm(slip, [target[0] - carriage[0], target[1] - carriage[1]]) > TOLERANCE_MM;
}

/** Makes use of a picture that was taken anyway. */
export async function takePosition(head: Head, model: CameraModel, { carriage }: Fix): Promise<void> {
  if (head.geometry.positioning === 'open-loop' || carriage.every((mm) => mm === undefined)) return;
  const errors = carriage.map((mm, axis) => (mm === undefined ? 0 : mm - head.carriage[axis]!));
  head.odometer.hasSlipped ||= Math.hypot(...errors) > SLIP_ONCE_SEEN.afterMm;
  if (model.slip > 0 || head.odometer.hasSlipped) await head.foundAt(carriage);
}
