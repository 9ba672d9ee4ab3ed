import { distance, type Point } from '../../../contracts/geometry.ts';
import type { Pose } from '../../../contracts/motion.ts';
import type { Collision } from '../../../contracts/simulation.ts';
import { collisionAt, GIVE_MM, machineHitAt } from '../machine/collisions.ts';
import { isWithin, onPhone, PHONE, type PhonePose, SCREEN } from './body.ts';

/** Android's 8 dp: a touch that slides further is no tap. */
const SLOP_MM = 1.3;
const LONG_PRESS_MS = 450;

export interface ContactListener {
  /** In millimetres from the middle of the screen. */
  touched(at: Point, isLong: boolean): void;
  /** Absent where the app takes no drags, so that a slide can only be a scrape. */
  dragged?: (from: Point, to: Point) => void;
  collided(collision: Collision): void;
}

/** Follows the tool's path, and tells what it touches and what it hits. */
export class Contact {
  private press?: { at: Point; sinceMs: number; spoilt: boolean };
  private wasOverPhone?: boolean;
  private isColliding = false;

  constructor(
    private readonly phone: PhonePose,
    private readonly listener: ContactListener,
  ) {}

  follow(tip: Pose, machineMs: number): void {
    const at = onPhone(this.phone, [tip.xMm, tip.yMm]);
    const isOverPhone = isWithin(at, PHONE);
    const depth = isOverPhone ? PHONE.thicknessMm - tip.zMm : -Infinity;

    if (depth >= 0) this.press ??= { at, sinceMs: machineMs, spoilt: false };
    else this.release(at, machineMs);

    let hit: Collision['what'] | undefined;
    if (depth > GIVE_MM || (depth >= 0 && this.wasOverPhone === false)) hit = 'phone';
    else if (this.press && !this.listener.dragged && distance(this.press.at, at) > SLOP_MM) hit = 'screen-scrape';
    else hit = machineHitAt(tip);

    if (hit && this.press) this.press.spoilt = true;
    if (hit && !this.isColliding) this.listener.collided(collisionAt(hit, tip));
    this.isColliding = hit !== undefined || this.press?.spoilt === true;
    this.wasOverPhone = isOverPhone;
  }

  private release(at: Point, machineMs: number): void {
    const { press } = this;
    this.press = undefined;
    if (!press || press.spoilt || !isWithin(press.at, SCREEN)) return;
    if (distance(press.at, at) > SLOP_MM) this.listener.dragged?.(press.at, at);
    else this.listener.touched(press.at, machineMs - press.sinceMs >= LONG_PRESS_MS);
  }
}
