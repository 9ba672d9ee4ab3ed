import type { Collision } from '../../contracts/lab/simulation.ts';
import { rounded } from '../../contracts/messages/geometry.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { BED_MM, eachAxis, HEIGHT_MM } from './mechanics.ts';

/** How far a tool's soft tip can be pressed in. */
export const GIVE_MM = 2;
const OVERTRAVEL_MM = 2;

/** What the tool hits there even when nothing lies on the bed. */
export function machineHitAt({ xMm, yMm, zMm }: Pose): Collision['what'] | undefined {
  if (zMm < -GIVE_MM) return 'bed';
  return Math.max(-xMm, -yMm, xMm - BED_MM, yMm - BED_MM, zMm - HEIGHT_MM) > OVERTRAVEL_MM ? 'frame' : undefined;
}

export const collisionAt = (what: Collision['what'], tip: Pose): Collision => ({
  what,
  at: eachAxis((axis) => rounded(tip[axis], 2)),
});
