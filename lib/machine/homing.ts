// The steps by which a rig comes to know its position.
import { Failure } from '../../contracts/messages/failure.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { letterOf } from '../../contracts/jobs/narration.ts';
import { isInArea } from '../../contracts/rig/rig.ts';
import { BED_Z_MM, type Plan } from './plan.ts';
import { axesOf } from './poses.ts';

/** The head is wider than the tool's tip. */
const CLEAR_OF_PLAY_MM = 10;

export const methodOf = ({ profile: { homing } }: Plan, axis: keyof Pose) => (axis === 'zMm' ? homing.z : homing.xy);

const needsEmptyBed = (why: string) => new Failure('confirm-homing', why).withRemedy('home-empty-bed');

export function homeXy(plan: Plan, bedIsEmpty: boolean): void {
  const { homing, gantry } = plan.profile;
  requireSwitches(plan, 'xMm');
  const { homesZWithXy } = plan.start;
  if (homesZWithXy && !bedIsEmpty)
    throw needsEmptyBed('This firmware may lower the tool to the bed as it homes X and Y.');
  liftClear(plan, bedIsEmpty);
  if (homesZWithXy) {
    // Its script may have homed Z, or have given the height another number.
    plan.at = { ...plan.at, zMm: undefined };
    plan.lowestZMm = BED_Z_MM;
    plan.add((machine) => Promise.resolve(machine.forgetHeight()));
  }
  plan.add((machine) => machine.homeXy());
  // Switches may lie outside the travel, so homing ends at a place that the profile names.
  plan.goAcross(homing.zAt!);
  // Some firmware raises Z as it homes the others.
  if (plan.at.zMm !== undefined && !gantry.zServo) plan.goToHeight(plan.at.zMm);
}

export function homeZ(plan: Plan, bedIsEmpty: boolean): void {
  const { homing, playArea, tool } = plan.profile;
  if (homing.z === 'servo') return plan.goToHeight(tool.hoverZMm);
  requireSwitches(plan, 'zMm');
  const spot = homing.zAt!;
  const mayHitSomething =
    homing.confirmZ || plan.start.homesZOverBed || (playArea && isInArea(spot, playArea, CLEAR_OF_PLAY_MM));
  if (mayHitSomething && !bedIsEmpty) throw needsEmptyBed('Homing Z lowers the tool to the bed, whatever lies there.');
  if (plan.at.xMm === undefined || plan.at.yMm === undefined) {
    throw new Failure('not-homed', 'Z is homed only over the bare spot that the profile names; home X and Y first.');
  }
  if (plan.at.xMm !== spot.xMm || plan.at.yMm !== spot.yMm) {
    liftClear(plan, bedIsEmpty);
    plan.goAcross(spot);
  }
  plan.lowestZMm = BED_Z_MM;
  plan.add((machine) => machine.homeZ());
  plan.goToHeight(homing.liftMm);
  // A probe, or Grbl's homing cycle, has taken the head elsewhere.
  plan.goAcross(spot);
}

export function setPosition(plan: Plan, found: Partial<Pose>): void {
  for (const axis of axesOf(found)) {
    if (methodOf(plan, axis) === 'servo' || (methodOf(plan, axis) === 'switches' && plan.at[axis] === undefined)) {
      throw new Failure('not-homed', `${letterOf(axis)} is homed by ${methodOf(plan, axis)} on this rig.`);
    }
    plan.at = { ...plan.at, [axis]: found[axis] };
  }
  plan.lowestZMm = found.zMm ?? plan.lowestZMm;
  plan.add((machine) => machine.setPosition(found));
}

function requireSwitches(plan: Plan, axis: keyof Pose): void {
  if (methodOf(plan, axis) === 'switches') return;
  throw new Failure('not-homed', `This rig has no switches for ${axis === 'zMm' ? 'Z' : 'X and Y'}.`);
}

/** No more than is needed: homing that is stopped again and again must not climb out of the travel. */
function liftClear(plan: Plan, bedIsEmpty: boolean): void {
  const { homing, gantry } = plan.profile;
  if (plan.at.zMm !== undefined || gantry.zServo) {
    plan.riseTo(homing.liftMm);
    plan.add((machine) => machine.settle());
    plan.lowestZMm = plan.at.zMm!;
    return;
  }
  const riseMm = homing.liftMm - plan.lowestZMm;
  if (riseMm <= 0) return;
  plan.add(async (machine) => {
    if ((await machine.lift(riseMm, gantry.liftMmPerS)) || bedIsEmpty) return;
    throw needsEmptyBed('The firmware will not lift the tool before it has homed.');
  });
  plan.lowestZMm = homing.liftMm;
}
