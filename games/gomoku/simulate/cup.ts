import { between, distance, type Point } from '../../../contracts/messages/geometry.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { minus, plus } from '../../../lib/geometry/vectors.ts';
import { Collisions, GIVE_MM } from '../../../lib/simulation/collisions.ts';
import type { Surroundings } from '../../../lib/simulation/facet.ts';
import type { Colour } from '../rules/board.ts';
import type { CupFaults } from './fields.ts';
import { inAnyDirection } from './sheet.ts';
import { STONE_HEIGHT_MM, type Stones } from './stones.ts';

const CUP_MM = 6;
/** The cup seals this far from a stone's centre, in diameters. */
const CATCH = 0.3;
/** The share of its offset that a stone loses as it settles into the cup, once it hangs this high. */
const CENTRING = { share: 0.3, aboveMm: 3 };
/** The cup's lip flexes this far sideways before it drags a stone. */
const FLEX_MM = 1;
/** Stones that press on each other by less than this merely touch. */
const GRAZE_MM = 0.05;
const GENTLE_FALL_MM = 0.5;
const DROP_AFTER_MM = [5, 60] as const;

interface Held {
  colour: Colour;
  offsetMm: Point;
  hasSettled: boolean;
  /** How much further it is carried before it falls off. */
  lastsMm: number;
}

/** A suction cup: follows the tool's path, and takes, carries, drops and hits stones. */
export class Cup {
  readonly tally = { picks: 0, failedPicks: 0, drops: 0 };
  held?: Held;
  /** A cup that leaks goes on leaking until it is lifted, or the pump is stopped. */
  private isLeaking = false;
  private pressingSince?: Point;
  private readonly collisions: Collisions;
  private last?: Point;

  constructor(
    private readonly stones: Stones,
    private readonly surroundings: Surroundings<CupFaults>,
  ) {
    this.collisions = new Collisions(surroundings.collided);
  }

  follow(tip: Pose): void {
    const at: Point = [tip.xMm, tip.yMm];
    const sidewaysMm = distance(this.last ?? at, at);
    this.last = at;

    this.collisions.follow(tip, this.held ? this.hitByStone(tip, sidewaysMm) : this.hitByCup(tip, sidewaysMm));

    const isSucking = this.surroundings.mechanics.outputs.pump > 0;
    if (this.held) this.carry(this.held, tip, sidewaysMm, isSucking);
    else if (isSucking && tip.zMm <= STONE_HEIGHT_MM) this.suck(at);
    else this.isLeaking = false;
  }

  /** The held stone, and the height of its underside. */
  hanging({ xMm, yMm, zMm }: Pose) {
    const { held } = this;
    return (
      held && { colour: held.colour, at: plus([xMm, yMm], held.offsetMm), zMm: Math.max(0, zMm - STONE_HEIGHT_MM) }
    );
  }

  private suck(at: Point): void {
    const { random, faults } = this.surroundings;
    const nearest = this.stones.nearest(at);
    if (this.isLeaking || !nearest || nearest.distanceMm > CATCH * this.stones.diameterMm) return;
    this.isLeaking = random.next() < faults.failedPickRate;
    if (this.isLeaking) return void this.tally.failedPicks++;
    const { stone } = nearest;
    const lastsMm = random.next() < faults.dropRate ? random.between(...DROP_AFTER_MM) : Infinity;
    this.held = { colour: stone.colour, offsetMm: minus(stone.at, at), hasSettled: false, lastsMm };
    this.stones.all.delete(stone);
    this.tally.picks++;
  }

  private carry(held: Held, tip: Pose, sidewaysMm: number, isSucking: boolean): void {
    const { at, zMm } = this.hanging(tip)!;
    if (!held.hasSettled && zMm > CENTRING.aboveMm) {
      Object.assign(held, { hasSettled: true, offsetMm: between(held.offsetMm, [0, 0], CENTRING.share) });
    }
    held.lastsMm -= sidewaysMm;
    if (isSucking && held.lastsMm > 0) return;

    const { random } = this.surroundings;
    const bounceMm = zMm > GENTLE_FALL_MM ? random.between(0.3, 1.2) * Math.min(zMm, 15) : 0;
    this.stones.put(held.colour, plus(at, inAnyDirection(bounceMm, random)));
    if (isSucking) this.tally.drops++;
    this.held = undefined;
    this.pressingSince = [tip.xMm, tip.yMm];
  }

  private hitByCup(tip: Pose, sidewaysMm: number): string | undefined {
    const at: Point = [tip.xMm, tip.yMm];
    const depthMm = tip.zMm > STONE_HEIGHT_MM ? -Infinity : this.heightUnderCup(at) - tip.zMm;
    if (depthMm <= 0) return (this.pressingSince = undefined);
    const ranIntoIt = !this.pressingSince && sidewaysMm > GRAZE_MM;
    this.pressingSince ??= at;
    if (ranIntoIt || this.collisions.isColliding || distance(this.pressingSince, at) > FLEX_MM) return 'stone';
    return depthMm > GIVE_MM ? 'stone-crush' : undefined;
  }

  /** A stone is a flattened sphere. */
  private heightUnderCup(at: Point): number {
    const fromLipMm = Math.max(0, (this.stones.nearest(at)?.distanceMm ?? Infinity) - CUP_MM / 2);
    const share = fromLipMm / (this.stones.diameterMm / 2);
    return share < 1 ? (STONE_HEIGHT_MM / 2) * (1 + Math.sqrt(1 - share ** 2)) : -Infinity;
  }

  private hitByStone(tip: Pose, sidewaysMm: number): string | undefined {
    if (tip.zMm < STONE_HEIGHT_MM - GIVE_MM) return 'stone-crush';
    const { at, zMm } = this.hanging(tip)!;
    if (zMm >= STONE_HEIGHT_MM) return undefined;
    const touchingMm = this.stones.diameterMm * Math.sqrt(1 - (zMm / STONE_HEIGHT_MM) ** 2);
    if ((this.stones.nearest(at)?.distanceMm ?? Infinity) > touchingMm - GRAZE_MM) return undefined;
    return sidewaysMm > GRAZE_MM ? 'stone' : 'stone-overlap';
  }
}
