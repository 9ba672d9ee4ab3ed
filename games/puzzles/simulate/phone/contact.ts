import type { Collision } from '../../../../contracts/lab/simulation.ts';
import { distance, type Point } from '../../../../contracts/messages/geometry.ts';
import type { Pose } from '../../../../contracts/rig/motion.ts';
import { Collisions, GIVE_MM } from '../../../../lib/simulation/collisions.ts';
import { isWithin, onPhone, PHONE, type PhonePose, SCREEN } from './body.ts';

/** Android's 8 dp: a touch that slides further is no tap. */
const SLOP_MM = 1.3;
/** Android 12 and later; earlier ones wait 500 ms. */
const LONG_PRESS_MS = 400;

export interface ContactListener {
  /** In millimetres from the middle of the screen. */
  touched(at: Point, isLong: boolean, heldMs: number): void;
  /** Absent where the app takes no drags, so that a slide can only be a scrape. */
  dragged?: (from: Point, to: Point) => void;
  collided: (collision: Collision) => void;
}

/** Follows the tool's path, and tells what it touches and what it hits. */
export class Contact {
  private press?: { at: Point; sinceMs: number; slidAtMs?: number; spoilt: boolean };
  private last?: { zMm: number; clockMs: number };
  private wasOverPhone?: boolean;
  private readonly collisions: Collisions;

  constructor(
    private readonly phone: PhonePose,
    private readonly listener: ContactListener,
  ) {
    this.collisions = new Collisions(listener.collided);
  }

  /** Where the tip rests on the screen, if it does. */
  get restsAt(): Point | undefined {
    const { press } = this;
    return press && !press.spoilt && isWithin(press.at, SCREEN) ? press.at : undefined;
  }

  follow(tip: Pose, clockMs: number): void {
    const at = onPhone(this.phone, [tip.xMm, tip.yMm]);
    const isOverPhone = isWithin(at, PHONE);
    const depth = isOverPhone ? PHONE.thicknessMm - tip.zMm : -Infinity;

    const crossedAtMs = this.crossingTime(tip.zMm, clockMs);
    if (depth >= 0) this.press ??= { at, sinceMs: crossedAtMs, spoilt: false };
    else this.release(at, crossedAtMs);
    if (this.press && distance(this.press.at, at) > SLOP_MM) this.press.slidAtMs ??= clockMs;

    let hit: string | undefined;
    if (depth > GIVE_MM || (depth >= 0 && this.wasOverPhone === false)) hit = 'phone';
    else if (this.press?.slidAtMs !== undefined && !this.listener.dragged) hit = 'screen-scrape';

    this.collisions.follow(tip, hit ?? (this.press?.spoilt ? 'phone' : undefined));
    if (this.press && this.collisions.isColliding) this.press.spoilt = true;
    this.wasOverPhone = isOverPhone;
    this.last = { zMm: tip.zMm, clockMs };
  }

  /** When the tip passed the glass, which is seldom just where its path was sampled. */
  private crossingTime(zMm: number, clockMs: number): number {
    const { last = { zMm, clockMs } } = this;
    const share = (PHONE.thicknessMm - last.zMm) / (zMm - last.zMm);
    return share >= 0 && share <= 1 ? last.clockMs + share * (clockMs - last.clockMs) : clockMs;
  }

  /** A touch that rests too long before it slides is a long press too. */
  private release(at: Point, clockMs: number): void {
    const { press } = this;
    this.press = undefined;
    if (!press || press.spoilt || !isWithin(press.at, SCREEN)) return;
    const heldMs = (press.slidAtMs ?? clockMs) - press.sinceMs;
    const isLong = heldMs >= LONG_PRESS_MS;
    if (press.slidAtMs !== undefined && !isLong) this.listener.dragged?.(press.at, at);
    else this.listener.touched(press.at, isLong, heldMs);
  }
}
