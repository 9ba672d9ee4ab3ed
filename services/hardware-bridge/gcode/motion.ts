import { rounded } from '../../../contracts/messages/geometry.ts';
import { AXES, type Pose } from '../../../contracts/rig/motion.ts';
import type { Dialect } from '../../../lib/machine/dialects.ts';
import { offsetBy, withTarget } from '../../../lib/machine/poses.ts';
import { type Link, UNHURRIED_MS } from './link.ts';

/** Firmware caps speeds without saying so, that of a Z screw most of all. */
const SLOWEST_Z_MM_PER_S = 2;
const SLOWDOWN = 2;
const RAMPS_MS = 250;

/** What has been queued in a firmware: where it ends, and by when at the latest. */
export class Motion {
  protected planned?: Pose;
  private restsBy?: number;

  constructor(
    private readonly link: Link,
    readonly dialect: Dialect,
    /** How far the firmware rounds the position that it reports. */
    private readonly roundingMm = 0,
  ) {}

  get isAtRest(): boolean {
    return this.restsBy === undefined;
  }

  /** The answer may wait for everything that is queued, and `ownMs` more. */
  async send(command: string, ownMs = 0): Promise<void> {
    const now = performance.now();
    this.restsBy = Math.max(this.restsBy ?? now, now) + ownMs;
    await this.link.send(command, this.restsBy - now);
  }

  async move(target: Partial<Pose>, speedMmPerS: number): Promise<void> {
    const command = this.dialect.move(target, speedMmPerS);
    const from = await this.end();
    const to = withTarget(from, target);
    const seconds = (SLOWDOWN * Math.hypot(...AXES.map((axis) => to[axis] - from[axis]))) / speedMmPerS;
    delete this.planned;
    await this.send(command, RAMPS_MS + 1000 * Math.max(seconds, Math.abs(to.zMm - from.zMm) / SLOWEST_Z_MM_PER_S));
    this.planned = to;
  }

  /** Offsets go out as absolute targets, so no stop or lost line can leave the firmware in relative mode. */
  async targetOf(offset: Partial<Pose>): Promise<Partial<Pose>> {
    return offsetBy(await this.end(), offset);
  }

  dwell(ms: number): Promise<void> {
    return this.send(this.dialect.dwell(ms), ms);
  }

  async home(command: string): Promise<void> {
    await this.finish();
    this.forgetPosition();
    await this.send(command, UNHURRIED_MS);
    this.cameToRest();
  }

  async settle(): Promise<void> {
    await this.send(this.dialect.settle);
    this.cameToRest();
  }

  /** Settles, unless nothing was sent since the last time. */
  async finish(): Promise<void> {
    if (!this.isAtRest) await this.settle();
  }

  async position(): Promise<Pose> {
    await this.finish();
    const [told, { planned }] = [await this.link.position(), this];
    const asSent = (axis: keyof Pose) => {
      const mm = rounded(planned?.[axis] ?? told[axis], 3);
      return Math.abs(told[axis] - mm) <= this.roundingMm ? mm : told[axis];
    };
    return (this.planned = { xMm: asSent('xMm'), yMm: asSent('yMm'), zMm: asSent('zMm') });
  }

  /** Where the last queued move ends. */
  async end(): Promise<Pose> {
    return this.planned ?? this.position();
  }

  forgetPosition(): void {
    delete this.planned;
  }

  /** After a command whose effect is not known. */
  loseTrack(): void {
    this.forgetPosition();
    this.restsBy = performance.now() + UNHURRIED_MS;
  }

  cameToRest(): void {
    delete this.restsBy;
  }
}
