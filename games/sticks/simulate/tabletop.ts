import type { Deal } from '../../../contracts/lab/simulation.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { Collisions } from '../../../lib/simulation/collisions.ts';
import type { Click, Dealt, Surroundings, Tabletop } from '../../../lib/simulation/facet.ts';
import { distanceTo, nearestShare } from '../rules/segments.ts';
import { PileDeal } from '../schemas/clearing.ts';
import type { Look } from './draw.ts';
import type { PileTruth } from './fields.ts';
import { type Command, Gripper } from './gripper.ts';
import { type LyingStick, type Place, RigidPile } from './pile.ts';
import type { PileView } from './scenery.ts';
import { SMALL_SET } from './sets.ts';

/** As the simulator's rig profiles drive them: servo 0 closes the jaws, and servo 1 is the wrist. */
const SERVOS = { closedBelow: 45, alongX: 90 };
/** In thicknesses: how near to a stick a finger must point. */
const POINTING = 2;

export async function dealPile({
  id,
  sticks,
  seed,
}: Deal & { sticks?: PileDeal; seed: number }): Promise<Dealt<PileView>> {
  if (id !== undefined) throw new Failure('bad-input', 'A pile of sticks has no ID; its seed fixes how it falls.');
  const { count, drop } = sticks ?? PileDeal.parse({});
  const pile = await RigidPile.deal(count, drop, seed, SMALL_SET);
  return {
    id: `${count} ${drop}`,
    lay: (surroundings) => new PileTable(pile, { table: 'dark', paint: 'many', seed }, surroundings),
  };
}

/** A pile on its mat and a bin behind it, under a gripper. */
class PileTable implements Tabletop<PileView> {
  readonly surfaceMm = SMALL_SET.thicknessMm;
  private readonly gripper: Gripper;
  private readonly collisions: Collisions;
  private lastReport?: { sticks: PileTruth };

  constructor(
    private readonly pile: RigidPile,
    private readonly look: Look,
    private readonly surroundings: Surroundings,
  ) {
    this.collisions = new Collisions(surroundings.collided);
    this.gripper = new Gripper(pile, SMALL_SET, this.commandAt(surroundings.mechanics.tip()));
  }

  follow(tip: Pose): void {
    this.collisions.follow(tip);
    this.gripper.follow(this.commandAt(tip));
  }

  /** A person lifts the stick that shows at a pixel. */
  touch({ atHeight }: Click): void {
    const { thicknessMm } = SMALL_SET;
    const pointedAt = this.pile.sticks.map(({ id, a, b }) => {
      const flat = { a: a.slice(0, 2) as Point, b: b.slice(0, 2) as Point };
      const zMm = a[2] + nearestShare(flat, atHeight((a[2] + b[2]) / 2)) * (b[2] - a[2]);
      return { id, zMm, offMm: Math.max(thicknessMm / 2, distanceTo(flat, atHeight(zMm))) };
    });
    const [nearest] = pointedAt.sort((one, other) => one.offMm - other.offMm || other.zMm - one.zMm);
    if (nearest && nearest.offMm < POINTING * thicknessMm) this.gripper.liftByHand(nearest.id);
  }

  view(): PileView {
    const { held, inBin, pose } = this.gripper;
    const sticks = [...this.pile.sticks, ...(held ? [held] : [])];
    return { set: SMALL_SET, look: this.look, sticks, inBin, jaws: pose };
  }

  report(): { sticks: PileTruth } {
    if (this.lastReport) return this.lastReport;
    const { held, inBin, lifts } = this.gripper;
    const shown = (place: Place) => place.map((mm) => rounded(mm, 2)) as Place;
    const sticks = this.pile.sticks.map(({ id, a, b }): LyingStick => ({ id, a: shown(a), b: shown(b) }));
    return { sticks: { sticks, held: held !== undefined, inBin, lifts } };
  }

  close(): void {
    // It may still be inspected while the next table is laid.
    this.lastReport = this.report();
    this.pile.free();
  }

  private commandAt(tip: Pose): Command {
    const [jaws = Infinity, wrist = SERVOS.alongX] = this.surroundings.mechanics.outputs.servoDegrees;
    return { tip, degrees: wrist - SERVOS.alongX, isClosed: jaws < SERVOS.closedBelow };
  }
}
