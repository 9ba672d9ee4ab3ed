import { Failure } from '../../contracts/failure.ts';
import { AXES, type Pose, type Step } from '../../contracts/motion.ts';
import { beyondTravel, type RigProfile } from '../../contracts/rig.ts';
import type { Gantry } from './gantry.ts';

/** The axes that are homed, and where they stand. */
export type KnownPosition = Partial<Pose>;

export interface Plan {
  commands: ((gantry: Gantry) => Promise<void>)[];
  end: KnownPosition;
}

export const isHomed = (position: KnownPosition): position is Pose => AXES.every((axis) => axis in position);

/** Checks the whole motion before any of it runs, so a bad last step cannot leave the tool down. */
export function planSteps(steps: Step[], start: KnownPosition, { travel, gantry, homing }: RigProfile): Plan {
  const commands: Plan['commands'] = [];
  let at = start;
  for (const step of steps) {
    if (step.type === 'dwell') {
      commands.push((machine) => machine.dwell(step.ms));
    } else if (step.type === 'move') {
      const beyond = beyondTravel(step, travel);
      if (beyond) throw new Failure('out-of-reach', `The motion is refused: ${beyond}.`);
      if (!isHomed(at)) throw new Failure('not-homed', 'The rig has lost its position, and must be homed first.');
      const target = { xMm: step.xMm ?? at.xMm, yMm: step.yMm ?? at.yMm, zMm: step.zMm ?? at.zMm };
      const speed = target.zMm === at.zMm ? gantry.travelMmPerS : gantry.liftMmPerS;
      commands.push((machine) => machine.moveTo(target, speed));
      at = target;
    } else if (step.axes === 'xy') {
      const liftMm = Math.min(homing.liftMm, travel.zMm[1] - (at.zMm ?? -Infinity));
      commands.push(
        (machine) => machine.lift(liftMm, gantry.liftMmPerS),
        (machine) => machine.home('xy'),
        // Endstops may lie outside the travel, so homing ends at a place that the profile names.
        (machine) => machine.moveTo(homing.zAt, gantry.travelMmPerS),
      );
      at = { ...homing.zAt, ...(at.zMm !== undefined && { zMm: at.zMm + liftMm }) };
    } else {
      if (at.xMm !== homing.zAt.xMm || at.yMm !== homing.zAt.yMm) {
        throw new Failure(
          'not-homed',
          'Z is homed only over the bare spot that the profile names; home X and Y first.',
        );
      }
      const zMm = Math.min(Math.max(homing.liftMm, travel.zMm[0]), travel.zMm[1]);
      commands.push(
        (machine) => machine.home('z'),
        (machine) => machine.moveTo({ zMm }, gantry.liftMmPerS),
      );
      at = { ...at, zMm };
    }
  }
  return { commands, end: at };
}
