import { Failure } from '../../contracts/messages/failure.ts';
import { isWhole, type Pose } from '../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../contracts/rig/profile.ts';
import type { AxisLimits } from '../../contracts/rig/ramp.ts';
import { beyondTravel } from '../../contracts/rig/rig.ts';
import type { Machine } from './machine.ts';
import { lengthBetween } from './poses.ts';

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

export interface Line {
  from: Pose;
  target: Partial<Pose>;
  mmPerS: number;
  /** A travel may be sent in pieces. A touch may not, for each piece could come late. */
  isTravel: boolean;
}

interface Command {
  run: (machine: Machine) => Promise<unknown>;
  /** If the motion is cut short from here on, the tool is at least this high. */
  lowestZMm: number;
  /** If it is a straight move by motors, from a known place. */
  line?: Line;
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

  /** The whole motion as straight moves, if it is nothing else. */
  get lines(): Line[] | undefined {
    const lines = this.commands.map(({ line }) => line);
    return lines.every((line) => line !== undefined) ? lines : undefined;
  }

  add(run: Command['run']): void {
    this.commands.push({ run, lowestZMm: this.lowestZMm });
  }

  requireReach(place: Partial<Pose>): void {
    const beyond = beyondTravel(place, this.profile.travel);
    if (beyond) throw new Failure('out-of-reach', `The motion is refused: ${beyond}.`);
  }

  /** Without a speed it is a travel. */
  goAcross({ xMm, yMm }: Omit<Pose, 'zMm'>, mmPerS?: number): void {
    this.addLine({ xMm, yMm }, mmPerS ?? this.profile.gantry.travelMmPerS, mmPerS === undefined);
  }

  /** Likewise. */
  goToHeight(zMm: number, mmPerS?: number): void {
    const { gantry, tool, travel } = this.profile;
    // A servo is up or down; anything short of up counts as down.
    const reached = gantry.zServo && zMm < tool.hoverZMm ? travel.zMm[0] : zMm;
    this.lowestZMm = Math.min(this.lowestZMm, reached);
    if (gantry.zServo) this.add((machine) => machine.moveTo({ zMm }, gantry.liftMmPerS));
    else this.addLine({ zMm }, mmPerS ?? gantry.liftMmPerS, mmPerS === undefined);
    this.at = { ...this.at, zMm: reached };
  }

  /** Across and up or down at once, in the time that the slower of the two takes. */
  goAslant(from: Pose, to: Pose): void {
    const { travelMmPerS, liftMmPerS } = this.profile.gantry;
    const acrossS = Math.hypot(to.xMm - from.xMm, to.yMm - from.yMm) / travelMmPerS;
    this.lowestZMm = Math.min(this.lowestZMm, to.zMm);
    this.addLine(to, lengthBetween(from, to) / Math.max(acrossS, Math.abs(to.zMm - from.zMm) / liftMmPerS), true);
  }

  riseTo(zMm: number): void {
    if (this.at.zMm === undefined || this.at.zMm < zMm) this.goToHeight(zMm);
  }

  private addLine(target: Partial<Pose>, mmPerS: number, isTravel: boolean): void {
    const { at: from, lowestZMm } = this;
    const line = isWhole(from) ? { from, target, mmPerS, isTravel } : undefined;
    this.commands.push({ run: (machine) => machine.moveTo(target, mmPerS), lowestZMm, line });
    this.at = { ...from, ...target };
  }
}
