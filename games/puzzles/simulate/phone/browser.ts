import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { Felt, PhoneQuestion } from '../../../../contracts/rig/phone.ts';
import type { MeasuringPage } from '../../../../lib/phone/answering.ts';
import { isWithin, PAGE } from './body.ts';
import type { Shown } from './screen.ts';

/** A common phone's page is 393 pixels wide. */
const PX_PER_MM = 393 / PAGE.widthMm;
const SIDES_MM: Point = [PAGE.widthMm, PAGE.heightMm];

/** The measuring page on the simulated phone. Points are millimetres from the middle of the screen. */
export class Browser implements MeasuringPage {
  shown: NonNullable<Shown['page']> = {};
  private touches = 0;
  private latest: Felt['latest'];

  constructor(
    private readonly tipRestsAt: () => Point | undefined,
    /** A touch that was missed may be felt at the next try, when the tip presses harder. */
    private readonly feels: () => boolean,
  ) {}

  show(disc: PhoneQuestion['disc']): Promise<void> {
    const onScreen = (at: Point) => at.map((px, axis) => px / PX_PER_MM - SIDES_MM[axis]! / 2) as Point;
    this.shown = { disc: disc && { at: onScreen(disc.at), radiusMm: disc.radiusPx / PX_PER_MM } };
    return Promise.resolve();
  }

  felt(): Felt {
    const at = this.tipRestsAt();
    if (at) this.pressed(at);
    return { size: SIDES_MM.map((mm) => mm * PX_PER_MM) as Point, touches: this.touches, latest: this.latest };
  }

  released(at: Point, heldMs: number): void {
    this.pressed(at);
    if (this.latest) this.latest = { heldMs, ...this.latest };
  }

  private pressed(at: Point): void {
    const isDown = this.latest && this.latest.heldMs === undefined;
    if (isDown || !isWithin(at, PAGE) || !this.feels()) return;
    this.touches++;
    this.latest = { at: at.map((mm, axis) => Math.round((mm + SIDES_MM[axis]! / 2) * PX_PER_MM)) as Point };
  }
}
