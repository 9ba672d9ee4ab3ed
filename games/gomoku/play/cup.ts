import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import type { Sighting } from '../../../contracts/rig/camera-model.ts';
import type { Step } from '../../../contracts/rig/motion.ts';
import { isInArea, type PlayArea } from '../../../contracts/rig/rig.ts';
import { carriageIn, isComplete, locate, refuseIfMoved } from '../../../lib/camera-model/locate.ts';
import { Perspective } from '../../../lib/camera-model/perspective.ts';
import { Arm, type Machine, requireBedInView } from '../../../lib/head/arm.ts';
import { unlessDisturbed } from '../../../lib/head/head.ts';
import { homeAfterDrift } from '../../../lib/head/homing.ts';
import { lookFromElsewhere, offTarget } from '../../../lib/head/positioning.ts';
import type { Grip, Picture } from '../../../lib/table/table.ts';
import { HeightKeeper } from './height-keeper.ts';
import { type StoneRig, stoneRigOf, supplyOf } from './stone-rig.ts';
import { Tread } from './tread.ts';

const MAX_ROUNDS = 5;
const ON_TARGET_MM = 0.15;
/** A move this short loses too few steps to be worth another look. */
const SHORT_MM = 3;
const CLEAR_OF_STONES_MM = 10;

export interface Look {
  frame: Frame;
  perspective: Perspective;
}

export interface StoneGrip extends Grip {
  /** How far off the cup may come down. Without it, the camera always aims. */
  toleranceMm?: number;
  /** Takes the place of aiming, to see on the way whether the cup holds a stone. */
  bring?(): Promise<boolean>;
}

/** The head with a suction cup. A picture follows each move of Z, so that it never crosses the board too low. */
export class Cup extends Arm {
  private readonly height: HeightKeeper;
  private readonly tread = new Tread();
  readonly rig: StoneRig;

  constructor(machine: Machine, reportSlip: (message: string) => Promise<void>) {
    super(machine);
    this.rig = stoneRigOf(this.head.geometry);
    this.height = new HeightKeeper(machine, this.rig, this.tread, reportSlip);
  }

  override async begin(): Promise<void> {
    await super.begin();
    await this.recover();
  }

  override async carry(from: StoneGrip, to: StoneGrip): Promise<boolean> {
    if (!this.isHolding && !(await this.pick(from))) return false;
    return !!(await (to.bring?.() ?? this.aim(to.purpose, to.at))) && this.dip('release');
  }

  /** The camera checks unless lost steps cannot have put the tip further off than the tolerance. */
  async pick({ at, purpose, toleranceMm = 0 }: StoneGrip): Promise<boolean> {
    await this.travel(purpose, at, { goesOn: true });
    const isTrusted = this.height.isChecked && !this.height.hasSlipped && 2 * this.tread.doubtMm < toleranceMm;
    if (!isTrusted) await this.aim(purpose, at);
    return this.dip('pick');
  }

  /** An interrupted move may have left a stone on the cup. It is dropped where the head parks, off the board. */
  private async recover(): Promise<void> {
    await this.moveZ('lift the cup', [], Math.max(this.head.pose.zMm, this.rig.carryZMm));
    await this.park();
    await this.moveZ('let go of any stone', [{ type: 'tool', engaged: false }], this.rig.parkZMm);
  }

  override async park(): Promise<void> {
    const { xMm, yMm } = this.head.geometry.look;
    if (distance(this.head.carriage, [xMm, yMm]) > SHORT_MM) await this.travel('park clear of the view', [xMm, yMm]);
  }

  /** At the height that the camera has checked. */
  override async trace(path: Point[]): Promise<void> {
    for (const place of path) await this.travel('rehearse in the air', place);
  }

  /** The bed's markers must vouch for the camera. */
  override async pictureOf(frame: Frame): Promise<Picture> {
    const sighting = await this.eye.sight(frame);
    const { perspective, fix } = await this.takePosition(sighting);
    requireBedInView(fix);
    this.height.noteParked(sighting);
    return this.pictureFrom(frame, perspective.carriage);
  }

  /** While parked, before an attempt. False if Z has lost so many steps that the cup cannot reach the stones. */
  async prepare(target: Point, board: PlayArea, { pressDeeper }: { pressDeeper: boolean }): Promise<boolean> {
    const { height, rig } = this;
    if (this.isHolding) return true;
    const { look, homing } = this.head.geometry;
    if (this.head.hasDriftedFrom([target, [look.xMm, look.yMm], ...supplyOf(rig)])) {
      await homeAfterDrift(this.head);
      await this.recover();
    }
    await height.correctDrift();
    if (pressDeeper) await height.pressDeeper();
    // A slip may be too small to see, or date from before this run. Pressing deeper in every run would add up.
    // So would what an earlier run's corrections left over, since each run takes its first height for right.
    const isInDoubt =
      (pressDeeper || this.head.odometer.zLostMm !== 0) && !height.hasSlipped && homing.z === 'switches';
    if (isInDoubt || height.lowestZMm > rig.touchZMm) await this.homeZ([board, ...(rig.tray ? [rig.tray] : [])]);
    return height.lowestZMm <= rig.touchZMm;
  }

  /** Goes to a point, and corrects by camera. */
  async aim(purpose: string, target: Point): Promise<Look> {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      await this.travel(purpose, target);
      let look = await this.look();
      if (!look.seesHead) {
        const canSee = async () => (look = await this.look()).seesHead;
        await lookFromElsewhere(this.head, target, (why, to) => this.travel(why, to), canSee);
      } else if (distance(this.head.carriage, target) > SHORT_MM) continue;
      await this.travel(`correct: ${purpose}`, target, { goesOn: true });
      return look;
    }
    throw offTarget(MAX_ROUNDS);
  }

  /** False, with nothing done, if a hand may have changed the table since it was last read, or Z must be homed. */
  private async dip(action: 'pick' | 'release'): Promise<boolean> {
    if (action === 'pick' && this.height.lowestZMm > this.rig.touchZMm) return false;
    const engaged = action === 'pick';
    this.isHolding = true;
    const steps: Step[] = [
      { type: 'move', zMm: Math.max(this.rig.touchZMm, this.height.lowestZMm) },
      { type: 'tool', engaged },
    ];
    const { carryZMm, parkZMm } = this.rig;
    const purpose = engaged ? 'pick up a stone' : 'set the stone down';
    const isDone = await unlessDisturbed(this.moveZ(purpose, steps, engaged ? carryZMm : parkZMm));
    this.isHolding = isDone === engaged;
    // It may have been part of the way down.
    if (!isDone) await this.moveZ('lift the cup', [], carryZMm);
    return isDone;
  }

  /** A picture at rest, with no hand in it. Whatever it shows to be wrong with the position is put right. */
  async look(): Promise<Look & { seesHead: boolean }> {
    for (let round = 0; ; round++) {
      const frame = await this.eye.captureClear();
      const sighting = await this.eye.sight(frame);
      if (await this.height.correct(sighting)) {
        if (round < MAX_ROUNDS) continue;
        throw new Failure('off-target', 'Z keeps slipping; check its belt or gear, lift the cup clear, and resume.');
      }
      try {
        const { perspective, fix } = await this.takePosition(sighting);
        return { frame, perspective, seesHead: isComplete(fix.carriage) && this.height.isChecked };
      } catch (error) {
        // A fingertip that half covers a marker looks like a moved camera, for one picture.
        if (!isFailure(error, 'camera-moved') || round >= 2) throw error;
      }
    }
  }

  /** Only where that needs no empty bed. */
  private async homeZ(taken: PlayArea[]): Promise<void> {
    const { zAt, confirmZ } = this.head.geometry.homing;
    if (confirmZ || taken.some((area) => isInArea(zAt!, area, CLEAR_OF_STONES_MM))) return;
    const spot: Point = [zAt!.xMm, zAt!.yMm];
    // The spot is in a corner, which lost steps soon put beyond the firmware's soft endstops.
    if (this.head.hasDriftedFrom([spot])) await homeAfterDrift(this.head);
    await this.travel('go to where Z is homed', spot);
    try {
      await this.head.move('home Z again', [{ type: 'home', axes: 'z' }]);
      this.height.forgetSlips();
    } catch (error) {
      if (!isFailure(error, 'confirm-homing')) throw error;
    }
    await this.recover();
  }

  private async moveZ(purpose: string, first: Step[], zMm: number): Promise<void> {
    await this.head.move(purpose, [...first, { type: 'move', zMm: Math.max(zMm, this.height.lowestZMm) }]);
    this.height.noteMove();
    await this.look();
    if (this.height.isChecked) return;
    // In two moves, so that one more slip cannot undo it.
    const rises = [1, 2].map((times) =>
      Math.min(this.head.pose.zMm + times * this.rig.liftMm, this.head.geometry.travel.zMm[1]),
    );
    await this.head.move(
      'rise further, for the camera cannot see the height',
      rises.map((height) => ({ type: 'move', zMm: height })),
    );
  }

  private async takePosition(sighting: Sighting) {
    const { head } = this;
    const { model } = this.rig;
    const fix = locate(model, sighting, head.position);
    refuseIfMoved(fix);
    const carriage = carriageIn(fix, head.carriage);
    const errorMm = distance(carriage, head.carriage);
    if (isComplete(fix.carriage)) this.tread.seen(errorMm);
    if (errorMm > ON_TARGET_MM && head.geometry.positioning !== 'open-loop') await head.foundAt(fix.carriage);
    return { fix, perspective: new Perspective(model, sighting.picture, carriage) };
  }

  private async travel(purpose: string, target: Point, options?: { goesOn: boolean }): Promise<void> {
    const lengthMm = distance(this.head.carriage, target);
    if (lengthMm < ON_TARGET_MM) return;
    await this.head.move(purpose, [{ type: 'move', ...this.head.aimAt(target) }], options);
    this.tread.travelled(lengthMm);
  }
}
