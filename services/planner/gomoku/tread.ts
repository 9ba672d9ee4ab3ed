/** Where pictures can be taken only at rest, each leg more costs a halt. */
const LEG_MS = { watchedOnTheWay: 900, watchedAtRest: 1400 };
/** Until a travel has been timed. */
const FIRST_LEG_MM = 12;
/** Shorter moves say more about delays and backlash than about speed and lost steps. */
const TELLING_MM = { speed: 8, slip: 25 };
const ASSUMED_SLIP = 0.015;
const LEAST_DOUBT_MM = 0.1;

/** How fast and how truly the head travels, learned as it goes. */
export class Tread {
  private legMm = FIRST_LEG_MM;
  /** Since the camera last saw the head. */
  private travelledMm = 0;
  private slips = [ASSUMED_SLIP];

  constructor(private readonly isWatchedOnTheWay: boolean) {}

  /** The standard error of the position. */
  get doubtMm(): number {
    const slip = Math.hypot(...this.slips) / Math.sqrt(this.slips.length);
    return Math.hypot(LEAST_DOUBT_MM, slip * this.travelledMm);
  }

  /** Into how many legs a travel falls, and whether a picture can be taken during each. */
  plan(lengthMm: number): { legs: number; isWatched: boolean } {
    const legs = Math.ceil(lengthMm / this.legMm);
    return { legs, isWatched: this.isWatchedOnTheWay && lengthMm / legs > this.legMm / 2 };
  }

  async time(lengthMm: number, move: () => Promise<void>): Promise<void> {
    const began = performance.now();
    await move();
    this.travelledMm += lengthMm;
    const legMs = LEG_MS[this.isWatchedOnTheWay ? 'watchedOnTheWay' : 'watchedAtRest'];
    const legMm = Math.max(FIRST_LEG_MM, (lengthMm * legMs) / (performance.now() - began));
    if (lengthMm > this.legMm / 2 || (lengthMm > TELLING_MM.speed && legMm > this.legMm)) this.legMm = legMm;
  }

  seen(errorMm: number): void {
    if (this.travelledMm > TELLING_MM.slip) this.slips = [...this.slips.slice(-19), errorMm / this.travelledMm];
    this.travelledMm = 0;
  }
}
