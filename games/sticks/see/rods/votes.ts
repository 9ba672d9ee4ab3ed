import type { Line } from './rod.ts';
import type { Seed } from './seeds.ts';
import type { Surface } from '../pixels/surface.ts';

const ANGLES = 540;
/** A seed votes for lines up to 5° from its own direction. */
const SPREAD = 15;
const COSINES = Float64Array.from({ length: ANGLES }, (_, angle) => Math.cos((angle * Math.PI) / ANGLES));
const SINES = Float64Array.from({ length: ANGLES }, (_, angle) => Math.sin((angle * Math.PI) / ANGLES));

function indexOfMost(values: Int16Array, from: number, to: number): number {
  let index = from;
  for (let at = from, most = values[from]!; at < to; at++) if (values[at]! > most) most = values[(index = at)]!;
  return index;
}

/** A Hough transform from which seeds can be withdrawn. */
export class Votes {
  private readonly binPx: number;
  private readonly bins: number;
  private readonly counts: Int16Array;
  /** No count at an angle exceeds its bound. */
  private readonly bounds = new Int16Array(ANGLES).fill(0x7fff);

  constructor(
    private readonly surface: Surface,
    seeds: Seed[],
  ) {
    this.binPx = Math.max(1, surface.stickWidth / 5);
    this.bins = 2 * Math.ceil(Math.hypot(surface.width, surface.height) / this.binPx / 2) + 4;
    this.counts = new Int16Array(ANGLES * this.bins);
    for (const seed of seeds) this.cast(seed, 1);
  }

  withdraw(seed: Seed): void {
    this.cast(seed, -1);
  }

  /** Gives each line once. */
  takeStrongest(): { line: Line; votes: number } {
    const { counts, bins, bounds, surface } = this;
    for (;;) {
      const angle = indexOfMost(bounds, 0, ANGLES);
      const peak = indexOfMost(counts, angle * bins, (angle + 1) * bins);
      const votes = counts[peak]!;
      if (votes < bounds[angle]!) {
        bounds[angle] = votes;
        continue;
      }
      counts[peak] = 0;
      const [dx, dy, offset] = [COSINES[angle]!, SINES[angle]!, ((peak % bins) - bins / 2) * this.binPx];
      return { line: { x: surface.width / 2 - offset * dy, y: surface.height / 2 + offset * dx, dx, dy }, votes };
    }
  }

  private cast(seed: Seed, weight: number): void {
    const x = (seed.x - this.surface.width / 2) / this.binPx;
    const y = (seed.y - this.surface.height / 2) / this.binPx;
    const own = Math.round((Math.atan2(seed.dy, seed.dx) / Math.PI + 2) * ANGLES);
    for (let turn = own - SPREAD; turn <= own + SPREAD; turn++) {
      const angle = turn % ANGLES;
      const at = angle * this.bins + Math.floor(y * COSINES[angle]! - x * SINES[angle]! + this.bins / 2);
      this.counts[at]! += weight;
      this.counts[at + 1]! += weight;
    }
  }
}
