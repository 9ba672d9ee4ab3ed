/** Shorter moves say more about backlash than about lost steps. */
const TELLING_MM = 25;
const ASSUMED_SLIP = 0.015;
const LEAST_DOUBT_MM = 0.1;

/** How truly the head travels, learned as it goes. */
export class Tread {
  /** Since the camera last saw the head. */
  private travelledMm = 0;
  private slips = [ASSUMED_SLIP];

  /** The standard error of the position. */
  get doubtMm(): number {
    const slip = Math.hypot(...this.slips) / Math.sqrt(this.slips.length);
    return Math.hypot(LEAST_DOUBT_MM, slip * this.travelledMm);
  }

  travelled(lengthMm: number): void {
    this.travelledMm += lengthMm;
  }

  seen(errorMm: number): void {
    if (this.travelledMm > TELLING_MM) this.slips = [...this.slips.slice(-19), errorMm / this.travelledMm];
    this.travelledMm = 0;
  }
}
