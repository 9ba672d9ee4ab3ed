import { Failure } from '../../contracts/messages/failure.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../contracts/rig/profile.ts';
import type { AxisLimits } from '../../contracts/rig/ramp.ts';
import { beyondTravel } from '../../contracts/rig/rig.ts';
import type { Machine } from './machine.ts';

export const BED_Z_MM = 0;

export interface Start {
  /** The axes that are homed, and where they stand. */
  position: Partial<Pose>;
  /** What is still known of the height when Z is not homed. */
  zAtLeastMm?: number;
  homesZOverBed?: boolean;
  /** Whether homing X and Y may home Z as well. */
  homesZWithXy?: boolean;
  zLimits?: AxisLimits;
}

interface Command {
  run: (machine: Machine) => Promise<unknown>;
  /** If the motion is cut short from here on, the tool is at least this high. */
  lowestZMm: number;
}

/** The commands of a motion, and where they would leave the tool. */
export class Plan {
  readonly commands: Command[] = [];
  at: Partial<Pose>;
  lowestZMm: number;

  constructor(
    readonly profile: MachineProfile,
    readonly start: Start,
  ) {
    this.at = { ...start.position };
    this.lowestZMm = start.position.zMm ?? start.zAtLeastMm ?? BED_Z_MM;
  }

  add(run: Command['run']): void {
    this.commands.push({ run, lowestZMm: this.lowestZMm });
  }

  requireReach(place: Partial<Pose>): void {
    const beyond = beyondTravel(place, this.profile.travel);
    if (beyond) throw new Failure('out-of-reach', `The motion is refused: ${beyond}.`);
  }

  goAcross({ xMm, yMm }: Omit<Pose, 'zMm'>, mmPerS = this.profile.gantry.travelMmPerS): void {
    this.add((machine) => machine.moveTo({ xMm, yMm }, mmPerS));
    this.at = { ...this.at, xMm, yMm };
  }

  goToHeight(zMm: number, mmPerS = this.profile.gantry.liftMmPerS): void {
    // A servo is up or down; anything short of up counts as down.
    const reached = this.profile.gantry.zServo && zMm < this.profile.tool.hoverZMm ? this.profile.travel.zMm[0] : zMm;
    this.lowestZMm = Math.min(this.lowestZMm, reached);
    this.add((machine) => machine.moveTo({ zMm }, mmPerS));
    this.at = { ...this.at, zMm: reached };
  }

  riseTo(zMm: number): void {
    if (this.at.zMm === undefined || this.at.zMm < zMm) this.goToHeight(zMm);
  }
}
