/** One coil, then two, all the way round: the eight half-steps of a 28BYJ-48. */
const PHASES = ['1000', '1100', '0100', '0110', '0010', '0011', '0001', '1001'].map((coils) =>
  [...coils].map((coil) => coil === '1'),
);
const RELEASED = [false, false, false, false];

export class Motor {
  /** Half-steps since the start. */
  count = 0;
  isHeld = false;

  constructor(
    private readonly setCoils: (levels: readonly boolean[]) => void,
    readonly stepsPerMm: number,
  ) {}

  /** At most one half-step away. */
  holdAt(count: number): void {
    if (this.isHeld && count === this.count) return;
    this.setCoils(PHASES.at(count % PHASES.length)!);
    this.count = count;
    this.isHeld = true;
  }

  /** The coils only warm up at rest: the gears keep the position. */
  release(): void {
    if (this.isHeld) this.setCoils(RELEASED);
    this.isHeld = false;
  }
}
