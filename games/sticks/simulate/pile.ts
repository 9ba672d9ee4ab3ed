// Rapier works here in units that give every stick a radius of 0.15, which are centimetres for a stick of 3 mm, and with
// time slowed tenfold: at their true size and speed, sticks sink into each other.
import RAPIER, { type RigidBody, type Vector, type World } from '@dimforge/rapier3d-compat';
import { setImmediate } from 'node:timers/promises';
import { clamp, type Point } from '../../../contracts/messages/geometry.ts';
import type { PlayArea } from '../../../contracts/rig/rig.ts';
import { type Random, seededRandom } from '../../../lib/geometry/random.ts';
import type { PileDeal } from '../schemas/clearing.ts';
import { STICK, type StickSize } from './sets.ts';
import { middleOf, sidesOf } from '../../../contracts/rig/areas.ts';

export type Place = [xMm: number, yMm: number, zMm: number];

/** The ends of its axis. */
export interface LyingStick {
  id: number;
  a: Place;
  b: Place;
}

export type Drop = PileDeal['drop'];

/** Without a mat, the table has no edge and the pile lies around the origin. */
type Setting = StickSize & { mat?: PlayArea };

export const RADIUS = 0.15;
const GRAVITY = 9.81;
const STEP = 1 / 60;
const FRICTION = 0.5;
/** Rapier has no rolling resistance, and nothing settles without it; a torsion spring that slips stands in. */
const ROLLING = { coefficient: 0.05, frequency: 25 };
const SPIN_INERTIA = RADIUS ** 2 / 2;
const MAX_TWIST = (ROLLING.coefficient * GRAVITY * RADIUS) / (SPIN_INERTIA * ROLLING.frequency ** 2);
const REST = { steps: 20, movesMm: 0.03, patience: 120 };
/** The middles of scattered sticks fall at most this far from the pile's, along X and along Y. */
const SPREAD = 6;
/** A rim this far inside the mat's edge keeps the sticks in view. */
const RIM = 6 * RADIUS;

let loaded: Promise<void> | undefined;

function axisOf(body: RigidBody): Vector {
  const { x, y, z, w } = body.rotation();
  return { x: 2 * (x * y - w * z), y: 1 - 2 * (x * x + z * z), z: 2 * (y * z + w * x) };
}

/** Of the sticks that are in both lists. */
export function furthestMoveMm(before: LyingStick[], after: LyingStick[]): number {
  const apart = (one: Place, other: Place) => Math.hypot(...one.map((value, axis) => value - other[axis]!));
  const moves = after.map(({ id, a, b }) => {
    const old = before.find((stick) => stick.id === id);
    return old ? Math.max(apart(a, old.a), apart(b, old.b)) : 0;
  });
  return Math.max(0, ...moves);
}

export const topMmOf = (sticks: LyingStick[]): number => Math.max(0, ...sticks.flatMap(({ a, b }) => [a[2], b[2]]));

/** Rigid sticks on a table. The same seed gives the same pile. */
export class RigidPile {
  /** Rapier's units in a millimetre. */
  readonly unit: number;
  private readonly halfAxis: number;
  private readonly middle: Point;
  /** From the middle to the rim, along X and along Y. */
  private readonly room: Point;

  private constructor(
    readonly world: World,
    private readonly setting: Setting,
    private readonly bodies = new Map<number, { body: RigidBody; twist: number }>(),
  ) {
    const { thicknessMm, lengthMm, mat } = setting;
    this.unit = (2 * RADIUS) / thicknessMm;
    this.halfAxis = (this.unit * lengthMm) / 2 - RADIUS;
    this.middle = mat ? middleOf(mat) : [0, 0];
    this.room = mat ? (sidesOf(mat).map((mm) => (this.unit * mm) / 2 - RIM) as Point) : [Infinity, Infinity];
  }

  static async deal(count: number, drop: Drop, seed: number, setting: Setting = STICK): Promise<RigidPile> {
    await (loaded ??= RAPIER.init());
    const world = new RAPIER.World({ x: 0, y: 0, z: -GRAVITY });
    Object.assign(world.integrationParameters, {
      lengthUnit: 0.1,
      numSolverIterations: 4,
      numInternalPgsIterations: 2,
      contact_natural_frequency: 60,
      normalizedAllowedLinearError: 0.01,
      normalizedPredictionDistance: 4,
    });
    const pile = new RigidPile(world, setting);
    pile.addPlane({ x: 0, y: 0, z: 1 }, 0);
    await (drop === 'scattered' ? pile.scatter(count, seededRandom(seed)) : pile.letGo(count, seededRandom(seed)));
    if (setting.mat) await pile.fence();
    world.integrationParameters.normalizedPredictionDistance = 2;
    pile.settle();
    return pile;
  }

  get sticks(): LyingStick[] {
    return [...this.bodies].map(([id, { body }]) => this.endsOf(id, body));
  }

  endsOf(id: number, body: RigidBody): LyingStick {
    const [{ x, y, z }, axis] = [body.translation(), axisOf(body)];
    const end = (along: number): Place => [
      (x + along * axis.x) / this.unit + this.middle[0],
      (y + along * axis.y) / this.unit + this.middle[1],
      (z + along * axis.z) / this.unit,
    ];
    return { id, a: end(-this.halfAxis), b: end(this.halfAxis) };
  }

  inWorld([xMm, yMm, zMm]: Place): Vector {
    return { x: (xMm - this.middle[0]) * this.unit, y: (yMm - this.middle[1]) * this.unit, z: zMm * this.unit };
  }

  /** The stick is no longer part of the pile, and moves only as its holder moves it. */
  take(id: number, type = RAPIER.RigidBodyType.KinematicPositionBased): RigidBody {
    const { body } = this.bodies.get(id)!;
    this.bodies.delete(id);
    body.setBodyType(type, true);
    body.setAngvel({ x: 0, y: 0, z: 0 }, true);
    return body;
  }

  giveBack(id: number, body: RigidBody): void {
    body.setBodyType(RAPIER.RigidBodyType.Dynamic, true);
    this.bodies.set(id, { body, twist: 0 });
  }

  /** A steady hand raises a stick straight up and takes it away. Returns the furthest that another stick moved. */
  lift(id: number): number {
    const before = this.sticks;
    const body = this.take(id, RAPIER.RigidBodyType.KinematicVelocityBased);
    let movedMm = 0;
    const watch = () => (movedMm = Math.max(movedMm, furthestMoveMm(before, this.sticks)));
    // From 50 mm/s to 250 mm/s, until it is clear of the pile's top as that was.
    const clear = this.unit * topMmOf(before) + 2 * RADIUS;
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

  copy(): RigidPile {
    const world = RAPIER.World.restoreSnapshot(this.world.takeSnapshot());
    const bodies = [...this.bodies].map(
      ([id, { body, twist }]) => [id, { body: world.getRigidBody(body.handle), twist }] as const,
    );
    return new RigidPile(world, this.setting, new Map(bodies));
  }

  /** Rapier's memory is not collected. */
  free(): void {
    this.world.free();
  }

  settle(): void {
    for (let [round, calm] = [0, 0]; round < REST.patience && calm < 2; round++) {
      const before = this.sticks;
      this.run(REST.steps);
      calm = furthestMoveMm(before, this.sticks) < REST.movesMm ? calm + 1 : 0;
    }
  }

  /** A step is 1/600 s of real time. */
  run(steps: number, dt = STEP): void {
    this.world.timestep = dt;
    for (let step = 0; step < steps; step++) {
      for (const stick of this.bodies.values()) {
        const [axis, turning] = [axisOf(stick.body), stick.body.angvel()];
        const spin = turning.x * axis.x + turning.y * axis.y + turning.z * axis.z;
        const wound = stick.twist + spin * dt;
        stick.twist = clamp(wound, -MAX_TWIST, MAX_TWIST);
        const damping = wound === stick.twist ? ROLLING.frequency * spin : 0;
        const impulse = -dt * SPIN_INERTIA * (ROLLING.frequency ** 2 * stick.twist + damping);
        stick.body.applyTorqueImpulse({ x: impulse * axis.x, y: impulse * axis.y, z: impulse * axis.z }, true);
      }
      this.world.step();
    }
  }

  /** A deal takes seconds, during which the simulator must still answer its machine and the broker. */
  private async runAndYield(steps: number, dt = STEP): Promise<void> {
    this.run(steps, dt);
    await setImmediate();
  }

  private async scatter(count: number, random: Random): Promise<void> {
    const [spreadX, spreadY] = this.room.map((room) => Math.min(SPREAD, room - this.halfAxis - RADIUS)) as Point;
    for (let index = 0; index < count; index++) {
      const z = this.unit * topMmOf(this.sticks) + 3 * RADIUS;
      const turn = random.between(0, 2 * Math.PI);
      const centre = { x: random.between(-spreadX, spreadX), y: random.between(-spreadY, spreadY), z };
      this.add(centre, { x: Math.cos(turn), y: Math.sin(turn), z: 0 });
      await this.runAndYield(40);
    }
  }

  /** A sheaf stands on the table with a slight twist, as a hand leaves it. */
  private async letGo(count: number, random: Random): Promise<void> {
    const { halfAxis } = this;
    for (let index = 0; index < count; index++) {
      const [out, turn] = [1.5 * RADIUS * Math.sqrt(index + 0.5), 2.39996 * index];
      const [x, y] = [out * Math.cos(turn), out * Math.sin(turn)];
      const lean = { x: 0.03 * x - 0.05 * y, y: 0.03 * y + 0.05 * x };
      const axis = { ...lean, z: Math.sqrt(1 - lean.x ** 2 - lean.y ** 2) };
      const body = this.add(
        { x: x + halfAxis * axis.x, y: y + halfAxis * axis.y, z: RADIUS + halfAxis * axis.z },
        axis,
      );
      body.setAngvel({ x: random.between(-0.2, 0.2), y: random.between(-0.2, 0.2), z: 0 }, true);
    }
    for (let part = 0; part < 18; part++) await this.runAndYield(50, STEP / 2);
  }

  /** Sticks that fell over the mat's edge are dropped again just inside it, and then the rim is put round. */
  private async fence(): Promise<void> {
    const [roomX, roomY] = this.room;
    const strays = [...this.bodies].flatMap(([id, { body }]) => {
      const [{ x, y }, axis] = [body.translation(), axisOf(body)];
      const turn = Math.atan2(axis.y, axis.x);
      const flat = { x: Math.cos(turn), y: Math.sin(turn), z: 0 };
      const inside = (at: number, along: number, room: number) => {
        const furthest = room - Math.abs(along) * this.halfAxis - RADIUS;
        return Math.abs(at) > furthest ? Math.sign(at) * (furthest - 4 * RADIUS) : at;
      };
      const centre = { x: inside(x, flat.x, roomX), y: inside(y, flat.y, roomY) };
      return centre.x === x && centre.y === y ? [] : [{ id, centre, flat }];
    });
    for (const { id } of strays) this.world.removeRigidBody(this.take(id));
    for (const way of [-1, 1]) {
      this.addPlane({ x: way, y: 0, z: 0 }, roomX);
      this.addPlane({ x: 0, y: way, z: 0 }, roomY);
    }
    for (const { id, centre, flat } of strays) {
      this.add({ ...centre, z: this.unit * topMmOf(this.sticks) + 3 * RADIUS }, flat, id);
      await this.runAndYield(40);
    }
  }

  private addPlane(facing: Vector, fromMiddle: number): void {
    const plane = new RAPIER.ColliderDesc(new RAPIER.HalfSpace(facing)).setFriction(FRICTION);
    this.world.createCollider(plane.setTranslation(-fromMiddle * facing.x, -fromMiddle * facing.y, 0));
  }

  private add({ x, y, z }: Vector, axis: Vector, id = this.bodies.size + 1): RigidBody {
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
    this.world.createCollider(
      RAPIER.ColliderDesc.capsule(this.halfAxis, RADIUS).setMass(1).setFriction(FRICTION),
      body,
    );
    this.bodies.set(id, { body, twist: 0 });
    return body;
  }
}
