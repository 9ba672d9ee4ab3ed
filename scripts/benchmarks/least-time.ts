// The least time in which a machine could make the touches that it made, if it never waited for a picture or a host.
import type { MotionReport, Pose } from '../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../contracts/rig/profile.ts';
import { withTarget } from '../../lib/machine/poses.ts';
import { planStroke, servoWaitMs } from '../../lib/machine/tap.ts';
import type { Build } from '../../lib/simulation/mechanics.ts';
import { rampOf } from '../../lib/simulation/ramps.ts';

export const MOST_OVER_LEAST = 1.3;

/**
 * From the look pose, and back to it. Below the hover height the tool moves only up and down, and above it Z and the
 * travel overlap. What a tool holds is lifted by `carriedMm` more. Pumps and servos get the time that the profile says.
 */
export function leastMs(motions: MotionReport[], profile: MachineProfile, { limits }: Build, carriedMm = 0): number {
  const { gantry, tool, look } = profile;
  let [at, clearMm, totalMs] = [look, tool.hoverZMm, 0];
  function go(target: Partial<Pose>): void {
    const to = withTarget(at, target);
    const across = rampOf(at, [{ to: { ...to, zMm: at.zMm }, mmPerS: gantry.travelMmPerS }], limits);
    const up = rampOf(at, [{ to: { ...at, zMm: to.zMm }, mmPerS: gantry.liftMmPerS }], limits);
    totalMs += Math.max(across.ms, gantry.zServo ? 0 : up.ms);
    at = to;
  }
  function touch(place: Pose, restMs: number, thenClearMm: number): void {
    go({ ...place, zMm: clearMm });
    go(place);
    totalMs += restMs;
    go({ zMm: (clearMm = thenClearMm) });
  }

  for (const { steps, pose } of motions) {
    for (const step of pose ? steps : []) {
      if (step.type === 'tool' && tool.type !== 'stylus' && pose!.zMm < tool.hoverZMm) {
        touch(pose!, tool.settleMs, tool.hoverZMm + (step.engaged ? carriedMm : 0));
      } else if (step.type === 'tap' && gantry.zServo) {
        touch(pose!, servoWaitMs(profile) + gantry.zServo.settleMs, tool.hoverZMm);
      } else if (step.type === 'tap') {
        const { bottomZMm, creepMs } = planStroke(profile, tool.touchZMm!, limits.zMm, step.deeperMm);
        touch({ ...pose!, zMm: bottomZMm }, creepMs, tool.hoverZMm);
      }
    }
  }
  go(look);
  return totalMs;
}
