// A motion falls into legs, between which the head can wait for a hand to leave.
import { rounded } from '../../contracts/messages/geometry.ts';
import { isWhole, type Pose, type Step } from '../../contracts/rig/motion.ts';
import type { RigGeometry } from '../../contracts/rig/rig.ts';
import { axesOf } from '../machine/poses.ts';

/** With the time that a picture takes, this is how long the head may go on after a hand has come. */
const LEG_MS = 600;
/** Where legs follow each other without a stop, the next is sent about this long before one ends. */
const LEAD_MS = 300;
/** Until a leg has been timed: what the slowest machines cover in about that time. */
const FIRST_LEG_MM = { across: 10, vertical: 3 };

export interface Leg {
  steps: Step[];
  /** Whether it goes down to what lies on the table, or works the tool there. */
  meetsTable?: boolean;
  /** Of a straight move that may be timed. */
  stretch?: { way: keyof typeof FIRST_LEG_MM; mm: number };
  /** What is left of the motion. */
  rest: Step[];
}

/** Cuts motions to the machine's speed, which it learns as it goes. */
export class Legs {
  /** What the machine covers in `LEG_MS`. */
  readonly legMm = { ...FIRST_LEG_MM };
  private share = 1;

  constructor(private readonly rig: Pick<RigGeometry, 'tool' | 'homing'>) {}

  /** Undefined if the steps leave nothing to do. */
  next(steps: Step[], at: Partial<Pose>): Leg | undefined {
    const [step, ...rest] = steps;
    if (!step) return undefined;
    const { tool } = this.rig;
    // Homing cannot be broken off, and a position that is set aside must be put back in the same motion.
    if (!isWhole(at) || steps.some(({ type }) => type === 'home' || type === 'set-position'))
      return { steps, rest: [] };
    const isLow = ({ zMm }: Partial<Pose>) => zMm !== undefined && zMm < tool.hoverZMm;
    if (step.type !== 'move' && tool.type === 'stylus') return touchIn(steps, isLow);
    if (step.type !== 'move') return { steps: [step], meetsTable: step.type === 'tool' && isLow(at), rest };

    const { xMm = at.xMm, yMm = at.yMm, zMm = at.zMm } = step;
    const acrossMm = Math.hypot(xMm - at.xMm, yMm - at.yMm);
    if (acrossMm > 0) {
      // Up, across, down, as the bridge would do it.
      const clearMm = Math.max(tool.hoverZMm, step.zMm ?? -Infinity);
      const isAslant = step.aslant && step.zMm !== undefined && this.rig.homing.z !== 'servo';
      const riseToMm = isAslant ? tool.hoverZMm : clearMm;
      if (at.zMm < riseToMm) return this.towards({ zMm: riseToMm }, at, 'vertical', riseToMm - at.zMm, steps, steps);
      if (!isAslant || at.zMm === clearMm) return this.towards({ xMm, yMm }, at, 'across', acrossMm, steps, steps);
      const upMm = Math.abs(clearMm - at.zMm);
      const isSteep = upMm / this.legMm.vertical > acrossMm / this.legMm.across;
      const target = { xMm, yMm, zMm: clearMm, aslant: true };
      return this.towards(target, at, isSteep ? 'vertical' : 'across', isSteep ? upMm : acrossMm, steps, steps);
    }
    if (zMm === at.zMm) return this.next(rest, at);
    if (tool.type === 'stylus' && isLow(step)) return touchIn(steps, isLow);
    const leg = this.towards({ zMm }, at, 'vertical', Math.abs(zMm - at.zMm), steps, rest);
    return { ...leg, meetsTable: zMm < at.zMm && isLow(step) };
  }

  /** A short leg says more about delays than about speed, unless it was quick. `isReckoned`: legs can follow each other. */
  took({ stretch }: Leg, ms: number, isReckoned = false): void {
    if (!stretch) return;
    const { way, mm } = stretch;
    const legMm = (mm * LEG_MS) / Math.max(ms, 1);
    this.share = isReckoned ? 1 - LEAD_MS / LEG_MS : 1;
    if (mm > (this.share * this.legMm[way]) / 2 || legMm > this.legMm[way])
      this.legMm[way] = Math.max(FIRST_LEG_MM[way], legMm);
  }

  /** `after` is what is left of the `steps` once the target has been reached. */
  private towards(
    target: Partial<Pose> & { aslant?: boolean },
    at: Pose,
    way: 'across' | 'vertical',
    mm: number,
    steps: Step[],
    after: Step[],
  ): Leg {
    // A servo is up or down.
    const count =
      way === 'vertical' && this.rig.homing.z === 'servo'
        ? 1
        : Math.ceil(mm / Math.max(FIRST_LEG_MM[way], this.share * this.legMm[way]));
    const step = { type: 'move' as const, ...target };
    for (const axis of count > 1 ? axesOf(target) : []) {
      step[axis] = rounded(at[axis] + (target[axis]! - at[axis]) / count, 3);
    }
    return { steps: [step], stretch: { way, mm: mm / count }, rest: count > 1 ? steps : after };
  }
}

/** A stylus that waited on the screen would press long, so a touch is never cut: it runs up to the move that lifts. */
function touchIn(steps: Step[], isLow: (place: Partial<Pose>) => boolean): Leg {
  const lift = steps.findIndex((step) => step.type === 'move' && step.zMm !== undefined && !isLow(step));
  const length = Math.max(lift, 0) + 1;
  return { steps: steps.slice(0, length), meetsTable: true, rest: steps.slice(length) };
}
