import { Failure } from '../../contracts/failure.ts';
import { clamp } from '../../contracts/geometry.ts';
import { AXES, type Pose, type Step } from '../../contracts/motion.ts';
import { beyondTravel, type RigProfile } from '../../contracts/rig.ts';
import type { Gantry } from './gantry.ts';

/** The axes that are homed, and where they stand. */
export type KnownPosition = Partial<Pose>;

interface Command {
  run: (gantry: Gantry) => Promise<unknown>;
  /** If the motion is cut short from here on, the tool is at least this high. */
  lowestZMm: number;
}

export interface Plan {
  commands: Command[];
  end: KnownPosition;
}

export const BED_Z_MM = 0;

export const isHomed = (position: KnownPosition): position is Pose => AXES.every((axis) => axis in position);

/**
 * Checks the whole motion before any of it runs, so a bad last step cannot leave the tool down.
 * `zAtLeastMm` is what is still known of the height when Z is not homed.
 */
export function planSteps(steps: Step[], start: KnownPosition, profile: RigProfile, zAtLeastMm = BED_Z_MM): Plan {
  const { travel, gantry, homing } = profile;
  const clearZMm = clamp(homing.liftMm, travel.zMm[0], travel.zMm[1]);
  const commands: Command[] = [];
  let at = start;
  let lowestZMm = start.zMm ?? zAtLeastMm;
  const add = (run: Command['run']) => commands.push({ run, lowestZMm });

  for (const step of steps) {
    if (step.type === 'dwell') {
      add((machine) => machine.dwell(step.ms));
    } else if (step.type === 'move') {
      const beyond = beyondTravel(step, travel);
      if (beyond) throw new Failure('out-of-reach', `The motion is refused: ${beyond}.`);
      if (!isHomed(at)) throw new Failure('not-homed', 'The rig has lost its position, and must be homed first.');
      const target = { xMm: step.xMm ?? at.xMm, yMm: step.yMm ?? at.yMm, zMm: step.zMm ?? at.zMm };
      const speed = target.zMm === at.zMm ? gantry.travelMmPerS : gantry.liftMmPerS;
      lowestZMm = Math.min(lowestZMm, target.zMm);
      add((machine) => machine.moveTo(target, speed));
      at = target;
    } else if (step.axes === 'xy') {
      // No more than is needed: homing that is stopped again and again must not climb out of the travel.
      const fromZMm = at.zMm ?? lowestZMm;
      const toZMm = Math.max(fromZMm, clearZMm);
      if (toZMm > fromZMm) add((machine) => machine.lift(toZMm - fromZMm, gantry.liftMmPerS));
      add((machine) => machine.settle());
      lowestZMm = toZMm;
      add((machine) => machine.home('xy'));
      // Endstops may lie outside the travel, so homing ends at a place that the profile names.
      add((machine) => machine.moveTo(homing.zAt, gantry.travelMmPerS));
      at = { ...homing.zAt, ...(at.zMm !== undefined && { zMm: toZMm }) };
    } else {
      if (at.xMm !== homing.zAt.xMm || at.yMm !== homing.zAt.yMm) {
        throw new Failure(
          'not-homed',
          'Z is homed only over the bare spot that the profile names; home X and Y first.',
        );
      }
      lowestZMm = BED_Z_MM;
      add((machine) => machine.home('z'));
      add((machine) => machine.moveTo({ zMm: clearZMm }, gantry.liftMmPerS));
      at = { ...at, zMm: clearZMm };
    }
  }
  return { commands, end: at };
}
