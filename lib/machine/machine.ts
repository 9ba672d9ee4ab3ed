import { Failure } from '../../contracts/messages/failure.ts';
import { type Action, type FirmwareName, isPinAction } from '../../contracts/rig/devices.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../contracts/rig/profile.ts';
import { DIALECTS } from './dialects.ts';
import type { Gantry } from './gantry.ts';
import { axesOf } from './poses.ts';

/** Marlin's SERVO_DELAY, for which M280 blocks. */
const M280_MS = 300;

/** What a motion needs of a gantry, which may be no more than a file of G-code. */
export type Drive = Omit<Gantry, 'lost' | 'converse' | 'close'>;

/** A gantry as its profile describes it: in table coordinates, and with a Z even where a servo stands in for one. */
export class Machine {
  /** Where the table's origin lies for the firmware. Steps that were lost end up in here. */
  private readonly origin: Pose;
  private knowsHeight = false;

  constructor(
    private readonly gantry: Drive,
    private readonly profile: MachineProfile,
  ) {
    this.origin = { ...profile.homing.originMm };
  }

  get homesZOverBed(): boolean {
    return this.gantry.homesZOverBed;
  }

  async moveTo(target: Partial<Pose>, speedMmPerS: number): Promise<void> {
    const driven = this.drivenAxes(target).map((axis) => [axis, target[axis]! + this.origin[axis]]);
    if (driven.length > 0) await this.gantry.moveTo(Object.fromEntries(driven) as Partial<Pose>, speedMmPerS);
    else if (target.zMm !== undefined) await this.turnServo(target.zMm >= this.profile.tool.hoverZMm ? 'up' : 'down');
  }

  moveBy(offset: Partial<Pose>, speedMmPerS: number): Promise<void> {
    return this.gantry.moveBy(offset, speedMmPerS);
  }

  /** From an unknown height. False if the firmware refuses. */
  async lift(mm: number, speedMmPerS: number): Promise<boolean> {
    const lifted = await this.gantry.lift(mm, speedMmPerS);
    await this.gantry.settle();
    return lifted;
  }

  async homeXy(): Promise<void> {
    const { originMm, z } = this.profile.homing;
    // Grbl homes whatever it can, which would shift the height that a person has set.
    const heightToKeep = z === 'hand' && this.gantry.firmware.name === 'grbl' && (await this.gantry.position()).zMm;
    await this.gantry.home('xy');
    Object.assign(this.origin, { xMm: originMm.xMm, yMm: originMm.yMm });
    if (heightToKeep !== false && (await this.gantry.position()).zMm !== heightToKeep) {
      throw new Failure('invalid-config', 'This Grbl homes Z too, so the profile must say "homing.z: switches".');
    }
  }

  async homeZ(): Promise<void> {
    this.knowsHeight = false;
    await this.gantry.home('z');
    this.origin.zMm = this.profile.homing.originMm.zMm;
    this.knowsHeight = true;
  }

  async setPosition(found: Partial<Pose>): Promise<void> {
    const believed = await this.gantry.position();
    for (const axis of this.drivenAxes(found)) this.origin[axis] = believed[axis] - found[axis]!;
    this.knowsHeight ||= found.zMm !== undefined;
  }

  async perform(action: Action, settleMs: number): Promise<void> {
    await this.gantry.perform(action);
    await this.gantry.dwell(settleMs);
  }

  /** Down, and `waitMs` later up again. G-code goes as one action, for Klipper is slow to start again from rest. */
  async dipServo(waitMs: number): Promise<void> {
    const { down, up, settleMs } = this.profile.gantry.zServo!;
    if (isPinAction(down) || isPinAction(up)) return this.perform(down, waitMs).then(() => this.perform(up, settleMs));
    const firmware = this.gantry.firmware.name as FirmwareName;
    const lines = [down].flat();
    const leftMs = waitMs - (firmware === 'marlin' && lines.some((line) => line.startsWith('M280')) ? M280_MS : 0);
    await this.perform([...lines, ...(leftMs > 0 ? [DIALECTS[firmware].dwell(leftMs)] : []), up].flat(), settleMs);
  }

  dwell(ms: number): Promise<void> {
    return this.gantry.dwell(ms);
  }

  settle(): Promise<void> {
    return this.gantry.settle();
  }

  /** Resolves with the height, if it is still known. Z is slow and screw-driven, so a halt does not make it slip. */
  async halt(cause: Failure): Promise<number | undefined> {
    const rest = await this.gantry.halt(cause);
    if (!rest) this.forgetHeight();
    return rest && this.knowsHeight ? rest.zMm - this.origin.zMm : undefined;
  }

  forgetHeight(): void {
    this.knowsHeight = false;
  }

  private drivenAxes(place: Partial<Pose>): (keyof Pose)[] {
    return axesOf(place).filter((axis) => !(axis === 'zMm' && this.profile.gantry.zServo));
  }

  private turnServo(position: 'up' | 'down'): Promise<void> {
    const servo = this.profile.gantry.zServo!;
    return this.perform(servo[position], servo.settleMs);
  }
}
