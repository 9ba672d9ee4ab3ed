// Rapier works here in centimetres, with time slowed tenfold: at their true size and speed, sticks sink into each other.
import RAPIER, { type RigidBody, type Vector, type World } from '@dimforge/rapier3d-compat';
import { type Random, seededRandom } from '../random.ts';

export type Place = [xMm: number, yMm: number, zMm: number];

/** The ends of its axis. */
export interface LyingStick {
  id: number;
  a: Place;
  b: Place;
}

export type Drop = 'scattered' | 'bundle';

export const STICK = { lengthMm: 180, thicknessMm: 3 };

const MM = 0.1;
const RADIUS = (MM * STICK.thicknessMm) / 2;
const HALF_AXIS = (MM * STICK.lengthMm) / 2 - RADIUS;
const GRAVITY = 9.81;
const STEP = 1 / 60;
/** Rapier has no rolling resistance, and nothing settles without it; a torsion spring that slips stands in. */
const ROLLING = { coefficient: 0.05, frequency: 25 };
const SPIN_INERTIA = RADIUS ** 2 / 2;
const MAX_TWIST = (ROLLING.coefficient * GRAVITY * RADIUS) / (SPIN_INERTIA * ROLLING.frequency ** 2);
const REST = { steps: 20, movesMm: 0.03, patience: 120 };

let loaded: Promise<void> | undefined;

function axisOf(body: RigidBody): Vector {
  const { x, y, z, w } = body.rotation();
  return { x: 2 * (x * y - w * z), y: 1 - 2 * (x * x + z * z), z: 2 * (y * z + w * x) };
}

function furthestMoveMm(before: LyingStick[], after: LyingStick[]): number {
  const apart = (one: Place, other: Place) => Math.hypot(...one.map((value, axis) => value - other[axis]!));
  const moves = after.map(({ id, a, b }) => {
    const old = before.find((stick) => stick.id === id)!;
    return Math.max(apart(a, old.a), apart(b, old.b));
  });
  return Math.max(0, ...moves);
}

/** Rigid sticks on a table. The same seed gives the same pile. */
export class RigidPile {
  private constructor(
    private readonly world: World,
    private readonly bodies = new Map<number, { body: RigidBody; twist: number }>(),
  ) {}

  static async deal(count: number, drop: Drop, seed: number): Promise<RigidPile> {
    await (loaded ??= RAPIER.init());
    const world = new RAPIER.World({ x: 0, y: 0, z: -GRAVITY });
    Object.assign(world.integrationParameters, {
      lengthUnit: MM,
      numSolverIterations: 4,
      numInternalPgsIterations: 2,
      contact_natural_frequency: 60,
      normalizedAllowedLinearError: 0.01,
      normalizedPredictionDistance: 4,
    });
    world.createCollider(new RAPIER.ColliderDesc(new RAPIER.HalfSpace({ x: 0, y: 0, z: 1 })).setFriction(0.5));
    const pile = new RigidPile(world);
    if (drop === 'scattered') pile.scatter(count, seededRandom(seed));
    else pile.letGo(count, seededRandom(seed));
    world.integrationParameters.normalizedPredictionDistance = 2;
    pile.settle();
    return pile;
  }

  get sticks(): LyingStick[] {
    return [...this.bodies].map(([id, { body }]) => {
      const [centre, axis] = [body.translation(), axisOf(body)];
      const end = (way: number) =>
        (['x', 'y', 'z'] as const).map((key) => (centre[key] + way * HALF_AXIS * axis[key]) / MM) as Place;
      return { id, a: end(-1), b: end(1) };
    });
  }

  /** Holds a stick rigidly, raises it straight up and takes it away. Returns the furthest that another stick moved. */
  lift(id: number): number {
    const before = this.sticks;
    const { body } = this.bodies.get(id)!;
    this.bodies.delete(id);
    body.setBodyType(RAPIER.RigidBodyType.KinematicVelocityBased, true);
    body.setAngvel({ x: 0, y: 0, z: 0 }, true);
    let movedMm = 0;
    const watch = () => (movedMm = Math.max(movedMm, furthestMoveMm(before, this.sticks)));
    // From 50 mm/s to 250 mm/s, until it is clear of the pile's top as that was.
    const clear = MM * Math.max(...before.flatMap(({ a, b }) => [a[2], b[2]])) + 2 * RADIUS;
    for (let [risen, speed] = [0, 0.5]; risen < clear; speed = Math.min(2.5, speed + 0.4)) {
      body.setLinvel({ x: 0, y: 0, z: speed }, true);
      this.run(10);
      risen += 10 * STEP * speed;
      watch();
    }
    this.world.removeRigidBody(body);
    this.settle();
    return watch();
  }

  /** Rapier's memory is not collected. */
  free(): void {
    this.world.free();
  }

  private scatter(count: number, random: Random): void {
    for (let index = 0; index < count; index++) {
      const top = MM * Math.max(0, ...this.sticks.flatMap(({ a, b }) => [a[2], b[2]]));
      const turn = random.between(0, 2 * Math.PI);
      const centre = { x: random.between(-6, 6), y: random.between(-6, 6), z: top + 3 * RADIUS };
      this.add(centre, { x: Math.cos(turn), y: Math.sin(turn), z: 0 });
      this.run(40);
    }
  }

  /** A sheaf stands on the table with a slight twist, as a hand leaves it. */
  private letGo(count: number, random: Random): void {
    for (let index = 0; index < count; index++) {
      const [out, turn] = [1.5 * RADIUS * Math.sqrt(index + 0.5), 2.39996 * index];
      const [x, y] = [out * Math.cos(turn), out * Math.sin(turn)];
      const lean = { x: 0.03 * x - 0.05 * y, y: 0.03 * y + 0.05 * x };
      const axis = { ...lean, z: Math.sqrt(1 - lean.x ** 2 - lean.y ** 2) };
      const body = this.add(
        { x: x + HALF_AXIS * axis.x, y: y + HALF_AXIS * axis.y, z: RADIUS + HALF_AXIS * axis.z },
        axis,
      );
      body.setAngvel({ x: random.between(-0.2, 0.2), y: random.between(-0.2, 0.2), z: 0 }, true);
    }
    this.run(900, STEP / 2);
  }

  private add({ x, y, z }: Vector, axis: Vector): RigidBody {
    // The shortest turn from the capsule's own axis, Y.
    const norm = Math.hypot(axis.z, axis.x, 1 + axis.y);
    const body = this.world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(x, y, z)
        .setRotation({ x: axis.z / norm, y: 0, z: -axis.x / norm, w: (1 + axis.y) / norm })
        .setLinearDamping(0.05)
        .setAngularDamping(0.2)
        .setCanSleep(false),
    );
    this.world.createCollider(RAPIER.ColliderDesc.capsule(HALF_AXIS, RADIUS).setMass(1).setFriction(0.5), body);
    this.bodies.set(this.bodies.size + 1, { body, twist: 0 });
    return body;
  }

  private settle(): void {
    for (let [round, calm] = [0, 0]; round < REST.patience && calm < 2; round++) {
      const before = this.sticks;
      this.run(REST.steps);
      calm = furthestMoveMm(before, this.sticks) < REST.movesMm ? calm + 1 : 0;
    }
  }

  private run(steps: number, dt = STEP): void {
    this.world.timestep = dt;
    for (let step = 0; step < steps; step++) {
      for (const stick of this.bodies.values()) {
        const [axis, turning] = [axisOf(stick.body), stick.body.angvel()];
        const spin = turning.x * axis.x + turning.y * axis.y + turning.z * axis.z;
        const wound = stick.twist + spin * dt;
        stick.twist = Math.min(MAX_TWIST, Math.max(-MAX_TWIST, wound));
        const damping = wound === stick.twist ? ROLLING.frequency * spin : 0;
        const impulse = -dt * SPIN_INERTIA * (ROLLING.frequency ** 2 * stick.twist + damping);
        stick.body.applyTorqueImpulse({ x: impulse * axis.x, y: impulse * axis.y, z: impulse * axis.z }, true);
      }
      this.world.step();
    }
  }
}
