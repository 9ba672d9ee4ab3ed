import RAPIER, { type RigidBody, type Rotation, type Shape, type Vector } from '@dimforge/rapier3d-compat';
import { type Point, rotate } from '../../../contracts/messages/geometry.ts';
import { type LyingStick, type Place, RADIUS, type RigidPile } from './pile.ts';
import type { StickSet } from './sets.ts';

/** In thicknesses of a stick; longer than any pile is high. */
const FINGER_LENGTH = 16;
/** In Rapier's units: nearer than this, a stick may be touched by the next bit of a move. */
const NEAR = RADIUS / 2;

/** Far above any pile. */
export const AWAY_MM = 1000;

export interface Stance {
  /** Midway between the tips. */
  tip: Place;
  /** The way that a held stick points. */
  radians: number;
  /** Of each finger's inner face, across the stick. */
  facesMm: Point;
}

interface Part {
  body: RigidBody;
  /** The part, grown by `NEAR`. */
  aura: Shape;
}

const aboutZ = (radians: number): Rotation => ({ x: 0, y: 0, z: Math.sin(radians / 2), w: Math.cos(radians / 2) });

function turned({ x, y, z, w }: Rotation, radians: number): Rotation {
  const { z: sin, w: cos } = aboutZ(radians);
  return { x: cos * x - sin * y, y: cos * y + sin * x, z: cos * z + sin * w, w: cos * w - sin * z };
}

/** Two flat fingers with rounded edges, and the stick between them, as bodies that push whatever they meet. */
export class Fingers {
  private readonly fingers: Part[];
  private hasJumped = true;
  private held?: Part & { id: number; offset: Vector; rotation: Rotation };

  constructor(
    private readonly pile: RigidPile,
    private readonly set: StickSet,
    private stance: Stance,
  ) {
    const { world, unit } = pile;
    const { width, thickness } = set.jawsMm;
    const round = 0.45 * unit * thickness;
    const halves = [width, thickness, FINGER_LENGTH * set.thicknessMm].map((mm) => (unit * mm) / 2 - round) as Place;
    this.fingers = [0, 1].map(() => {
      const body = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased());
      world.createCollider(RAPIER.ColliderDesc.roundCuboid(...halves, round).setFriction(0.3), body);
      return { body, aura: new RAPIER.RoundCuboid(...halves, round + NEAR) };
    });
    this.catchUp();
  }

  get heldStick(): LyingStick | undefined {
    if (this.held) this.catchUp();
    return this.held && this.pile.endsOf(this.held.id, this.held.body);
  }

  /** The stick keeps its place between the fingers, as it lies now. */
  hold(id: number): void {
    const body = this.pile.take(id);
    const [centre, tip] = [body.translation(), this.pile.inWorld(this.stance.tip)];
    const [x, y] = rotate([centre.x - tip.x, centre.y - tip.y], -this.stance.radians);
    const aura = new RAPIER.Capsule(body.collider(0).halfHeight(), RADIUS + NEAR);
    const rotation = turned(body.rotation(), -this.stance.radians);
    this.held = { id, body, aura, offset: { x, y, z: centre.z - tip.z }, rotation };
  }

  /** The stick falls on the pile, or leaves the physics. */
  letGo(onPile: boolean): void {
    this.catchUp();
    const { id, body } = this.held!;
    this.held = undefined;
    if (onPile) this.pile.giveBack(id, body);
    else this.pile.world.removeRigidBody(body);
  }

  /** Whether a loose stick would be within touching distance. */
  nearAnyAt(stance: Stance, { withHeld = true } = {}): boolean {
    return this.partsAt(stance)
      .slice(0, withHeld ? undefined : 2)
      .some(({ aura, at, rotation }) =>
        this.pile.world.intersectionWithShape(at, rotation, aura, RAPIER.QueryFilterFlags.ONLY_DYNAMIC),
      );
  }

  /** No time passes, and nothing is pushed. */
  jumpTo(stance: Stance): void {
    this.stance = stance;
    this.hasJumped = true;
  }

  whileAway<T>(work: () => T): T {
    const { stance } = this;
    this.jumpTo({ ...stance, tip: [stance.tip[0], stance.tip[1], AWAY_MM] });
    this.catchUp();
    const result = work();
    this.jumpTo(stance);
    return result;
  }

  /** Takes so many steps of the physics. */
  moveTo(to: Stance, steps: number): void {
    this.catchUp();
    const from = this.stance;
    for (let step = 1; step <= steps; step++) {
      const mix = (start: number, end: number) => start + ((end - start) * step) / steps;
      this.stance = {
        tip: from.tip.map((mm, axis) => mix(mm, to.tip[axis]!)) as Place,
        radians: mix(from.radians, to.radians),
        facesMm: from.facesMm.map((mm, side) => mix(mm, to.facesMm[side]!)) as Point,
      };
      for (const { body, at, rotation } of this.partsAt(this.stance)) {
        body.setNextKinematicTranslation(at);
        body.setNextKinematicRotation(rotation);
      }
      this.pile.run(1);
    }
  }

  /** Most of the way nothing is near, so the bodies are moved only when they are needed. */
  private catchUp(): void {
    if (!this.hasJumped) return;
    this.hasJumped = false;
    for (const { body, at, rotation } of this.partsAt(this.stance)) {
      body.setTranslation(at, false);
      body.setRotation(rotation, false);
    }
  }

  private partsAt({ tip, radians, facesMm }: Stance) {
    const { pile, set, held } = this;
    const origin = pile.inWorld(tip);
    const placed = (offset: Vector): Vector => {
      const [x, y] = rotate([offset.x, offset.y], radians);
      return { x: origin.x + x, y: origin.y + y, z: origin.z + offset.z };
    };
    const parts = this.fingers.map((finger, side) => {
      const acrossMm = facesMm[side]! + (side - 0.5) * set.jawsMm.thickness;
      const at = placed({ x: 0, y: pile.unit * acrossMm, z: FINGER_LENGTH * RADIUS });
      return { ...finger, at, rotation: aboutZ(radians) };
    });
    return held ? [...parts, { ...held, at: placed(held.offset), rotation: turned(held.rotation, radians) }] : parts;
  }
}
