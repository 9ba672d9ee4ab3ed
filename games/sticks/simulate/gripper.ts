import { clamp, distance, type Point, radians, rotate, rounded } from '../../../contracts/messages/geometry.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { isInArea } from '../../../contracts/rig/rig.ts';
import type { PileTruth } from './fields.ts';
import { AWAY_MM, Fingers, type Stance } from './fingers.ts';
import { furthestMoveMm, type LyingStick, type Place, type RigidPile, topMmOf } from './pile.ts';
import type { StickSet } from './sets.ts';

/** The tangent of the most by which a stick may lie askew in the jaws. */
const MAX_SKEW = 0.3;
/** In thicknesses for each step of the physics: 36 mm/s for a stick of 3 mm, and five times that where nothing is near. */
const [TOUCHING, CLEAR] = [0.02, 0.1];
/** In thicknesses: so far does a lift stay slow, after which a stick that is still near is dragged along in any case. */
const SLOW_RISE = 1;

export interface Command {
  tip: Pose;
  degrees: number;
  isClosed: boolean;
}

/** From when the jaws come down among the sticks until they are clear of them. */
interface Visit {
  before: LyingStick[];
  topMm: number;
  closedAtMm?: number;
  isStirred: boolean;
  record: PileTruth['lifts'][number];
}

const placeOf = ({ xMm, yMm, zMm }: Pose): Place => [xMm, yMm, zMm];

/**
 * Sprung jaws on a wrist. They close on a stick where it lies, and hold it rigidly; any other stick they shove aside.
 * The physics runs only while something can move.
 */
export class Gripper {
  readonly lifts: PileTruth['lifts'] = [];
  inBin = 0;
  private readonly fingers: Fingers;
  private stance: Stance;
  private isClosed: boolean;
  private topMm = 0;
  private visit?: Visit;
  /** A pile is dealt around jaws that were left low, and they touch it only once they have been above it. */
  private hasRisen = false;

  constructor(
    private readonly pile: RigidPile,
    private readonly set: StickSet,
    { tip, degrees, isClosed }: Command,
  ) {
    this.isClosed = isClosed;
    this.stance = { tip: [tip.xMm, tip.yMm, AWAY_MM], radians: radians(degrees), facesMm: this.emptyFaces() };
    this.fingers = new Fingers(pile, set, this.stance);
    this.measureTop();
    this.follow({ tip, degrees, isClosed });
  }

  get held(): LyingStick | undefined {
    return this.fingers.heldStick;
  }

  get pose(): Stance {
    return this.stance;
  }

  /** To be told of every bit of the path. */
  follow({ tip, degrees, isClosed }: Command): void {
    this.hasRisen ||= tip.zMm > this.topMm;
    if (!this.hasRisen) return;
    const to = { ...this.stance, tip: placeOf(tip), radians: radians(degrees) };
    if (tip.zMm < this.topMm && isInArea(tip, this.set.mat)) this.beginVisit();
    this.goTo(to);
    if (isClosed !== this.isClosed) {
      this.isClosed = isClosed;
      if (isClosed) this.close();
      else this.open();
    }
    if (this.visit && this.isClear(this.visit)) this.endVisit(this.visit);
  }

  /** A person takes a stick. */
  liftByHand(stick: number): void {
    const movedMm = this.fingers.whileAway(() => this.pile.lift(stick));
    this.lifts.push({ stick, jawsMovedMm: 0, movedMm: rounded(movedMm, 2) });
    this.measureTop();
  }

  private beginVisit(): Visit {
    return (this.visit ??= {
      before: this.pile.sticks,
      topMm: this.topMm,
      isStirred: false,
      record: { jawsMovedMm: 0, movedMm: 0 },
    });
  }

  private isClear({ topMm }: Visit): boolean {
    const { held, stance } = this;
    const lowestMm = Math.min(stance.tip[2], ...(held ? [held.a[2], held.b[2]] : []));
    return lowestMm > topMm || !isInArea({ xMm: stance.tip[0], yMm: stance.tip[1] }, this.set.mat);
  }

  /** A stick that still rides on the jaws, or on the stick in them, slips off here. */
  private endVisit(visit: Visit): void {
    if (visit.isStirred) this.fingers.whileAway(() => this.pile.settle());
    this.watch(visit);
    if (visit.closedAtMm !== undefined || visit.isStirred) this.lifts.push(visit.record);
    this.visit = undefined;
    this.measureTop();
  }

  private goTo(to: Stance, { withHeld = true } = {}): void {
    const { stance: from, visit, fingers } = this;
    this.stance = to;
    const isNear = visit && fingers.nearAnyAt(to, { withHeld });
    if (!visit || (!isNear && !visit.isStirred)) return fingers.jumpTo(to);

    const wayMm = Math.max(
      Math.hypot(...to.tip.map((mm, axis) => mm - from.tip[axis]!)),
      distance(to.facesMm, from.facesMm),
      (Math.abs(to.radians - from.radians) * this.set.lengthMm) / 2,
    );
    const hasRisen = to.tip[2] - (visit.closedAtMm ?? Infinity) > SLOW_RISE * this.set.thicknessMm;
    const steps = Math.ceil(wayMm / this.set.thicknessMm / (isNear && !hasRisen ? TOUCHING : CLEAR));
    if (steps === 0) return;
    visit.isStirred = true;
    fingers.moveTo(to, steps);
    this.watch(visit);
  }

  private watch({ before, record, closedAtMm }: Visit): void {
    record.movedMm = Math.max(record.movedMm, rounded(furthestMoveMm(before, this.pile.sticks), 2));
    if (closedAtMm === undefined) record.jawsMovedMm = record.movedMm;
  }

  private close(): void {
    const { visit, set } = this;
    const [caught, ...others] = visit ? this.sticksBetweenJaws() : [];
    let facesMm = this.emptyFaces();
    if (caught) {
      this.fingers.hold(caught.id);
      visit!.record.stick = caught.id;
      const halfMm = (set.thicknessMm + caught.skew * set.jawsMm.width) / 2;
      // A finger that meets a second stick alongside presses it against the first.
      const beside = others.filter(({ zMm }) => Math.abs(zMm - caught.zMm) < set.thicknessMm);
      facesMm = [-1, 1].map((way) => {
        const between = beside.filter(({ acrossMm }) => way * (acrossMm - caught.acrossMm) > 0).length;
        return way * Math.min(set.jawsMm.opening / 2, way * caught.acrossMm + halfMm + between * set.thicknessMm);
      }) as Point;
    }
    this.spreadTo(facesMm);
    if (!visit) return;
    this.watch(visit);
    visit.closedAtMm = this.stance.tip[2];
  }

  private open(): void {
    const { held } = this;
    if (held) {
      const middle = { xMm: (held.a[0] + held.b[0]) / 2, yMm: (held.a[1] + held.b[1]) / 2 };
      const isOverMat = isInArea(middle, this.set.mat);
      if (isInArea(middle, this.set.bin)) this.inBin++;
      if (isOverMat) this.beginVisit().isStirred = true;
      this.fingers.letGo(isOverMat);
    }
    this.spreadTo(this.emptyFaces());
  }

  private spreadTo(facesMm: Point): void {
    const from = this.stance.facesMm;
    for (const share of [0.25, 0.5, 0.75, 1]) {
      const faces = from.map((mm, side) => mm + share * (facesMm[side]! - mm)) as Point;
      this.goTo({ ...this.stance, facesMm: faces }, { withHeld: false });
    }
  }

  /** Those that run between the fingers with their axis above the tips; the nearest to the middle first. */
  private sticksBetweenJaws() {
    const { tip, radians } = this.stance;
    const local = ([x, y]: Place) => rotate([x - tip[0], y - tip[1]], -radians);
    return this.pile.sticks
      .flatMap(({ id, a, b }) => {
        const [from, to] = [local(a), local(b)];
        const share = from[0] / (from[0] - to[0]);
        const skew = Math.abs((to[1] - from[1]) / (to[0] - from[0]));
        const [acrossMm, zMm] = [from[1] + share * (to[1] - from[1]), a[2] + share * (b[2] - a[2])];
        const isBetween = share === clamp(share, 0, 1) && Math.abs(acrossMm) < this.set.jawsMm.opening / 2;
        return isBetween && skew < MAX_SKEW && zMm > tip[2] ? [{ id, acrossMm, zMm, skew }] : [];
      })
      .sort((one, other) => Math.abs(one.acrossMm) - Math.abs(other.acrossMm));
  }

  private emptyFaces(): Point {
    const halfMm = this.isClosed ? 0 : this.set.jawsMm.opening / 2;
    return [-halfMm, halfMm];
  }

  private measureTop(): void {
    this.topMm = topMmOf(this.pile.sticks) + this.set.thicknessMm;
  }
}
