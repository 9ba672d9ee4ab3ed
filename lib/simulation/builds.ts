import { EbbMotors } from '../../contracts/rig/devices.ts';
import { TAUGHT_DEPTH_MM } from '../../contracts/rig/motion.ts';
import { type Build, QUICK_BUILD } from './mechanics.ts';

/** The height of all that a stylus or a pen touches, so that one touch height and one calibration hold for it. */
export const TOUCHED_Z_MM = 8;

/** Where a person who follows the manual teaches the stylus. */
export const TAUGHT_Z_MM = TOUCHED_Z_MM - TAUGHT_DEPTH_MM;

const belt = (mmPerS: number, mmPerS2: number) => ({ xMm: { mmPerS, mmPerS2 }, yMm: { mmPerS, mmPerS2 } });

/** It turns by 60° in 0.1 s. */
export const PEN_SERVO = { upZMm: TAUGHT_Z_MM + 5, downZMm: TAUGHT_Z_MM, mmPerS: 50 };

/** All but the first are named after a shipped rig profile. */
export const BUILDS = {
  quick: QUICK_BUILD,
  // The limits in Marlin's configuration for it.
  'ender-3': { limits: { ...belt(500, 500), zMm: { mmPerS: 5, mmPerS2: 100 } } },
  'grbl-plotter': {
    limits: { ...QUICK_BUILD.limits, ...belt(80, 200) },
    penServo: PEN_SERVO,
  },
  // Its motors follow whatever the bridge sends, which keeps to this.
  axidraw: { limits: { ...QUICK_BUILD.limits, ...belt(200, EbbMotors.parse({}).mmPerS2) }, penServo: PEN_SERVO },
} satisfies Record<string, Build>;
