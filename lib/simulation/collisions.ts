import type { Collision } from '../../contracts/lab/simulation.ts';
import { rounded } from '../../contracts/messages/geometry.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { BED_MM, eachAxis, HEIGHT_MM } from './mechanics.ts';

/** How far a tool's soft tip can be pressed in. */
export const GIVE_MM = 2;
const OVERTRAVEL_MM = 2;

/** What the tool hits there even when nothing lies on the bed. */
function machineHitAt({ xMm, yMm, zMm }: Pose): string | undefined {
  if (zMm < -GIVE_MM) return 'bed';
  return Math.max(-xMm, -yMm, xMm - BED_MM, yMm - BED_MM, zMm - HEIGHT_MM) > OVERTRAVEL_MM ? 'frame' : undefined;
}

/** Reports each collision once, however long it lasts. */
export class Collisions {
  isColliding = false;

  constructor(private readonly collided: (collision: Collision) => void) {}

  /** `hit` is what the tool hits there of the things on the bed. */
  follow(tip: Pose, hit?: string): void {
    const what = hit ?? machineHitAt(tip);
    if (what && !this.isColliding) this.collided({ what, at: eachAxis((axis) => rounded(tip[axis], 2)) });
    this.isColliding = what !== undefined;
  }
}
