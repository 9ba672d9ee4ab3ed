// A tap must end before a phone takes it for a long press, which Android does after 400 to 500 ms.
import { Failure, type Problem, problemOf } from '../../contracts/messages/failure.ts';
import { clamp, rounded } from '../../contracts/messages/geometry.ts';
import { TAP_BUDGET_MS, TAUGHT_DEPTH_MM } from '../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../contracts/rig/profile.ts';
import { type AxisLimits, runUpMm, runUpMs } from '../../contracts/rig/ramp.ts';

/** The rest of the budget is for the controller's own delays. */
const PLANNED_MS = TAP_BUDGET_MS - 30;
/** Any less, and a phone that lies a little uneven is missed at its lower end. */
const LEAST_DEPTH_MM = 0.3;
/** A stock printer's lead screw, assumed where the firmware does not tell. */
const STOCK_Z: AxisLimits = { mmPerS: 5, mmPerS2: 100 };
/** A wait would empty the firmware's queue, and Marlin then takes 100 ms to start again. So the tip creeps up instead. */
export const CREEP_MM = 0.1;
const SHORTEST_CREEP_MS = 20;
/** A servo has the tip on the screen once it has made this much of its turn; the rest goes into the spring. */
const TURN_TO_CONTACT = 0.75;

export interface Stroke {
  /** Never below the touch height. */
  bottomZMm: number;
  /** How long the tip takes over the first `CREEP_MM` of its way up; 0 if it has no time to spare. */
  creepMs: number;
}

const pressMsOf = ({ tool }: MachineProfile) => (tool.type === 'stylus' ? tool.pressMs : 0);

const tooSlow = (cause: string, remedy: string) =>
  new Failure(
    'slow-tap',
    `A tap must end within ${TAP_BUDGET_MS} ms, or a phone takes it for a long press, but ${cause}; ${remedy}.`,
  );

/** As deep as there is time for, and `deeperMm` from there. */
export function planStroke(profile: MachineProfile, touchZMm: number, zLimits = STOCK_Z, deeperMm = 0): Stroke {
  const { liftMmPerS } = profile.gantry;
  const limits = { ...zLimits, mmPerS: Math.min(liftMmPerS, zLimits.mmPerS) };
  const depthMm = Math.min(TAUGHT_DEPTH_MM, runUpMm(PLANNED_MS / 2, limits));
  if (depthMm < LEAST_DEPTH_MM) {
    if (runUpMm(PLANNED_MS / 2, zLimits) >= LEAST_DEPTH_MM) {
      throw tooSlow(
        `Z moves at only ${liftMmPerS} mm/s`,
        `raise the profile's gantry.liftMmPerS to ${Math.min(STOCK_Z.mmPerS, zLimits.mmPerS)}`,
      );
    }
    throw tooSlow(
      `the controller holds Z to ${rounded(zLimits.mmPerS, 1)} mm/s and ${rounded(zLimits.mmPerS2, 0)} mm/s²`,
      `raise these to ${STOCK_Z.mmPerS} and ${STOCK_Z.mmPerS2} (Marlin's M203 and M201, Grbl's $112 and $122), or lift the stylus with a servo`,
    );
  }
  const creepMs = Math.min(pressMsOf(profile), PLANNED_MS - 2 * runUpMs(depthMm, limits) - runUpMs(CREEP_MM, limits));
  const bottomZMm = clamp(
    touchZMm + TAUGHT_DEPTH_MM - depthMm - deeperMm,
    touchZMm,
    profile.tool.hoverZMm - 2 * CREEP_MM,
  );
  return { bottomZMm: Math.max(touchZMm, rounded(bottomZMm, 3)), creepMs: creepMs < SHORTEST_CREEP_MS ? 0 : creepMs };
}

/** How long to wait between a servo's `down` and its `up`. The tip needs longer to reach the screen than to leave it. */
export function servoWaitMs(profile: MachineProfile): number {
  const { settleMs } = profile.gantry.zServo!;
  if (TURN_TO_CONTACT * settleMs > PLANNED_MS) {
    throw tooSlow(
      `the servo is given ${settleMs} ms to turn`,
      `shorten its turn or fit a quicker one, and lower gantry.zServo.settleMs to ${PLANNED_MS / TURN_TO_CONTACT} or less`,
    );
  }
  return Math.min(settleMs + pressMsOf(profile), PLANNED_MS);
}

/** Why a stylus on this gantry could not tap, if it could not. */
export function whyNoTaps(profile: MachineProfile, zLimits?: AxisLimits): Problem | undefined {
  try {
    if (profile.gantry.zServo) servoWaitMs(profile);
    else planStroke(profile, profile.travel.zMm[0], zLimits);
    return undefined;
  } catch (error) {
    return problemOf(error);
  }
}
