import { Failure } from '../../contracts/messages/failure.ts';
import { rounded } from '../../contracts/messages/geometry.ts';
import { AXES, isWhole, type Motion, notHomed, type Pose, type Step } from '../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../contracts/rig/profile.ts';
import { USUAL_OBJECT, type Wrist } from '../../contracts/rig/tool.ts';
import { homeXy, homeZ, methodOf, setPosition } from './homing.ts';
import { Plan, type Start } from './plan.ts';
import { CREEP_MM, planStroke, servoWaitMs } from './tap.ts';

/** A slip of the finger must not drive the tool through a screen, or drag it across one. */
const FINE_JOG_MM = 1;
const UNHOMED_JOG_MM = 10;
/** Slow enough for a screen to follow, and for a foil tip to last. */
const SLIDE_MM_PER_S = 40;

/** Checks the whole motion before any of it runs, so a bad last step cannot leave the tool down. */
export function planSteps({ steps, object }: Pick<Motion, 'steps' | 'object'>, start: Start, profile: MachineProfile) {
  const { tool, touchHeights } = profile;
  const floorMm = touchHeights?.[object ?? USUAL_OBJECT[tool.type]] ?? tool.hoverZMm;
  const plan = new Plan(profile, start);
  for (const step of steps) addStep(plan, step, floorMm);
  const isUp = ({ zMm = -Infinity }: Partial<Pose>) => zMm >= tool.hoverZMm;
  if (steps.some(({ type }) => type === 'slide' || type === 'press') && !(isUp(start.position) && isUp(plan.at))) {
    throw new Failure('out-of-reach', 'The motion is refused: one that slides must begin and end with the tool up.');
  }
  return plan;
}

function addStep(plan: Plan, step: Step, floorMm: number): void {
  switch (step.type) {
    case 'move':
      return move(plan, step, floorMm);
    case 'tap':
    case 'press':
      return touchScreen(plan, step, floorMm);
    case 'slide':
      return slide(plan, step);
    case 'jog':
      return jog(plan, step, floorMm);
    case 'dwell':
      return plan.add((machine) => machine.dwell(step.ms));
    case 'home':
      return (step.axes === 'xy' ? homeXy : homeZ)(plan, step.bedIsEmpty === true);
    case 'set-position':
      return setPosition(plan, step);
    case 'tool':
      return engageTool(plan, step.engaged);
    case 'wrist':
      return turnWrist(plan, step.degrees);
  }
}

/** Up, across, down: the tool never travels below its hover height. */
function move(plan: Plan, target: Extract<Step, { type: 'move' }>, floorMm: number): void {
  plan.requireReach(target);
  if (target.zMm !== undefined && target.zMm < floorMm) {
    const floor = `the lowest height that has been taught for it, ${floorMm} mm`;
    throw new Failure('out-of-reach', `The motion is refused: Z ${target.zMm} mm is below ${floor}.`);
  }
  const from = plan.at;
  if (!isWhole(from)) throw notHomed();
  const { xMm = from.xMm, yMm = from.yMm, zMm } = target;
  if (xMm !== from.xMm || yMm !== from.yMm) {
    const { tool, gantry } = plan.profile;
    const clearMm = Math.max(tool.hoverZMm, zMm ?? -Infinity);
    const isAslant = target.aslant && zMm !== undefined && !gantry.zServo;
    plan.riseTo(isAslant ? tool.hoverZMm : clearMm);
    if (isAslant && plan.at.zMm !== clearMm) plan.goAslant(plan.at as Pose, { xMm, yMm, zMm: clearMm });
    else plan.goAcross({ xMm, yMm });
  }
  if (zMm !== undefined && zMm !== plan.at.zMm) plan.goToHeight(zMm);
}

/** The way up is queued right behind the way down, with nothing between them that waits for rest. */
function touchScreen(plan: Plan, { type, deeperMm }: Extract<Step, { type: 'tap' | 'press' }>, floorMm: number): void {
  const { profile } = plan;
  const { hoverZMm } = profile.tool;
  if (profile.tool.type !== 'stylus') throw new Failure('wrong-tool', 'Only a stylus may tap.');
  if (floorMm >= hoverZMm) throw new Failure('not-calibrated', 'The stylus has no touch height.').withRemedy('teach');
  if (!isWhole(plan.at)) throw notHomed();
  plan.riseTo(hoverZMm);

  const { zServo } = profile.gantry;
  if (zServo) {
    const waitMs = servoWaitMs(profile);
    plan.lowestZMm = floorMm;
    if (type === 'tap') return plan.add((machine) => machine.dipServo(waitMs));
    plan.at = { ...plan.at, zMm: floorMm };
    return plan.add((machine) => machine.perform(zServo.down, Math.min(waitMs, zServo.settleMs)));
  }
  const { bottomZMm, creepMs } = planStroke(profile, floorMm, plan.start.zLimits, deeperMm);
  const { liftMmPerS } = profile.gantry;
  plan.goToHeight(bottomZMm, liftMmPerS);
  if (type === 'press') return;
  if (creepMs > 0) plan.goToHeight(rounded(bottomZMm + CREEP_MM, 3), (1000 * CREEP_MM) / creepMs);
  plan.goToHeight(hoverZMm, liftMmPerS);
}

function slide(plan: Plan, { xMm, yMm }: Omit<Pose, 'zMm'>): void {
  if (plan.profile.tool.type !== 'stylus') throw new Failure('wrong-tool', 'Only a stylus may slide over the table.');
  if (!isWhole(plan.at)) throw notHomed();
  plan.requireReach({ xMm, yMm });
  plan.goAcross({ xMm, yMm }, Math.min(SLIDE_MM_PER_S, plan.profile.gantry.travelMmPerS));
}

/** Touch heights and origins are found by jogging, so it may pass the floor, and precede homing by hand. */
function jog(plan: Plan, offset: Partial<Pose>, floorMm: number): void {
  const { gantry, tool, travel } = plan.profile;
  const axes = AXES.filter((axis) => offset[axis]);
  const unhomed = axes.filter((axis) => plan.at[axis] === undefined);
  const isBlindTo = (axis: keyof Pose) => plan.at[axis] === undefined && methodOf(plan, axis) === 'switches';
  if (axes.some(isBlindTo)) throw notHomed();
  if (unhomed.some((axis) => Math.abs(offset[axis]!) > UNHOMED_JOG_MM)) {
    throw new Failure('not-homed', `Before homing, a jog may be at most ${UNHOMED_JOG_MM} mm long.`);
  }
  const { xMm: dx = 0, yMm: dy = 0, zMm: dz = 0 } = offset;
  const reached = (axis: keyof Pose, mm: number) =>
    plan.at[axis] === undefined ? undefined : rounded(plan.at[axis] + mm, 3);

  if (dx || dy) {
    const [xMm, yMm] = [reached('xMm', dx), reached('yMm', dy)];
    plan.requireReach({ xMm: dx ? xMm : undefined, yMm: dy ? yMm : undefined });
    const canLift = plan.at.zMm !== undefined || gantry.zServo;
    if (canLift && Math.hypot(dx, dy) > FINE_JOG_MM) plan.riseTo(tool.hoverZMm);
    if (xMm !== undefined && yMm !== undefined) plan.goAcross({ xMm, yMm });
    else plan.add((machine) => machine.moveBy({ xMm: dx, yMm: dy }, gantry.travelMmPerS));
    plan.at = { ...plan.at, xMm, yMm };
  }
  if (!dz) return;
  if (gantry.zServo) return plan.goToHeight(travel.zMm[dz > 0 ? 1 : 0]);
  const zMm = reached('zMm', dz);
  if (dz < -FINE_JOG_MM && (zMm ?? -Infinity) < floorMm) {
    throw new Failure('out-of-reach', `This close to the table, jog down by at most ${FINE_JOG_MM} mm at a time.`);
  }
  // An origin that was set too high by hand can only be put right from below it.
  const seeksOrigin = methodOf(plan, 'zMm') === 'hand' && (zMm ?? Infinity) < travel.zMm[0];
  if (!seeksOrigin) plan.requireReach({ zMm });
  if (zMm !== undefined) return plan.goToHeight(zMm);
  plan.lowestZMm += Math.min(dz, 0);
  plan.add((machine) => machine.moveBy({ zMm: dz }, gantry.liftMmPerS));
}

function engageTool(plan: Plan, engaged: boolean): void {
  const { tool } = plan.profile;
  if (tool.type === 'stylus') throw new Failure('wrong-tool', 'A stylus has nothing to switch on or to close.');
  const [engage, release] = tool.type === 'suction' ? [tool.on, tool.off] : [tool.close, tool.open];
  plan.add((machine) => machine.perform(engaged ? engage : release, tool.settleMs));
}

function turnWrist(plan: Plan, degrees: number): void {
  const { tool } = plan.profile;
  const wrist = tool.type === 'gripper' && tool.wrist;
  if (!wrist) throw new Failure('wrong-tool', "The rig's tool has no wrist.");
  const [from, to] = wrist.degrees;
  const share = (degrees - from) / (to - from);
  if (!(share >= 0 && share <= 1)) {
    throw new Failure('out-of-reach', `The wrist turns from ${from} to ${to} degrees, and not to ${degrees}.`);
  }
  plan.add((machine) => machine.perform(wristAction(wrist, share), wrist.settleMs));
}

function wristAction({ set, values: [from, to] }: Wrist, share: number) {
  const value = from + share * (to - from);
  return typeof set === 'string' ? set.replace('{value}', value.toFixed(1)) : { ...set, duty: value };
}
