import type { Line } from './rod.ts';
import type { Seed } from './seeds.ts';

const BINS = 64;
const FIELDS = 4;

const binOf = ({ dx, dy }: Pick<Line, 'dx' | 'dy'>) => Math.floor((Math.atan2(dy, dx) / Math.PI + 2) * BINS) % BINS;

/** Finds the seeds along a line without looking at those that run another way. */
export class SeedIndex {
  private readonly bins: { seeds: Seed[]; places: Float64Array }[];

  constructor(seeds: Seed[]) {
    const groups = Array.from({ length: BINS }, (): Seed[] => []);
    for (const seed of seeds) groups[binOf(seed)]!.push(seed);
    this.bins = groups.map((group) => {
      const places = new Float64Array(FIELDS * group.length);
      group.forEach((seed, index) => {
        places[FIELDS * index] = seed.x;
        places[FIELDS * index + 1] = seed.y;
        places[FIELDS * index + 2] = seed.dx;
        places[FIELDS * index + 3] = seed.dy;
      });
      return { seeds: group, places };
    });
  }

  /** Those nearer to the line than `reach`, whose slant against it, as a sine, is under `slant`. */
  along(line: Line, reach: number, slant: number): Seed[] {
    const { x, y, dx, dy } = line;
    const spread = Math.ceil((Math.asin(slant) / Math.PI) * BINS);
    const found: Seed[] = [];
    for (let bin = binOf(line) - spread, last = bin + 2 * spread; bin <= last; bin++) {
      const { seeds, places } = this.bins[(bin + BINS) % BINS]!;
      for (let at = 0; at < places.length; at += FIELDS) {
        if (Math.abs((places[at + 1]! - y) * dx - (places[at]! - x) * dy) >= reach) continue;
        if (Math.abs(dx * places[at + 3]! - dy * places[at + 2]!) < slant) found.push(seeds[at / FIELDS]!);
      }
    }
    return found;
  }
}
