// Places for the points, judged by crossings, by how many points must move, and by the room that a finger is left.
import type { Random } from '../../../lib/geometry/random.ts';
import type { Point } from '../kit/index.ts';
import { type Link, neighboursIn, type Untangle } from './rules.ts';

/** Shares of the square's side: what is kept free along its border, and the least room that a camera can be sure of. */
const [BORDER, SURE_ROOM] = [0.07, 0.003];
/** Each against the move of one point. */
const COST = { crossing: 2.5, cramped: 1.2, touching: 3 };

export class Layout {
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  private readonly isMoved: Uint8Array;
  private readonly neighbours: number[][];
  private readonly links: Link[];
  private readonly side: number;
  /** Between a point and a line. Two points need twice as much. */
  private readonly room: number;

  /** `homes` are where the points are on the screen. */
  constructor(
    puzzle: Untangle,
    private readonly homes: Point[],
    places = homes,
  ) {
    [this.xs, this.ys] = [Float64Array.from(places, ([x]) => x), Float64Array.from(places, ([, y]) => y)];
    this.isMoved = Uint8Array.from(places, (place, point) => Number(place !== homes[point]));
    [this.neighbours, this.links, this.side] = [neighboursIn(puzzle), puzzle.links, puzzle.width];
    this.room = this.side * Math.min(0.03, 0.75 / puzzle.count);
  }

  /** Those that have not moved are their homes themselves. */
  get places(): Point[] {
    return this.homes.map((home, point) => (this.isMoved[point] ? [this.xs[point]!, this.ys[point]!] : home));
  }

  get crossings(): number {
    return this.homes.reduce((sum, _, point) => sum + this.crossingsAt(point), 0) / 4;
  }

  /** Each fault counts once for each point that has a part in it. */
  get cost(): number {
    return this.homes.reduce((sum, _, point) => sum + this.crampAt(point) + this.isMoved[point]!, 0);
  }

  /**
   * Tries a point in another place, so many times. A worse place is taken too, ever more rarely as `heat` falls.
   */
  anneal(tries: number, heat: number, mayCross: boolean, random: Random): void {
    const { xs, ys, isMoved, side } = this;
    const crossing = mayCross ? COST.crossing : 1e6;
    for (let left = tries; left > 0; left--) {
      const point = Math.floor(random.next() * xs.length);
      const [x, y, wasMoved] = [xs[point]!, ys[point]!, isMoved[point]!];
      const slack = -Math.log(1 - random.next()) * heat * (0.1 + (0.9 * left) / tries);
      const limit = crossing * this.crossingsAt(point) + this.crampAt(point) + wasMoved + slack;
      const goesHome = wasMoved === 1 && random.next() < 0.1;
      const near =
        random.next() < 0.5 ? point : (this.neighbours[point]![left % this.neighbours[point]!.length] ?? point);
      const reach = side * 0.02 * 30 ** random.next();
      const stray = (from: number) =>
        Math.min(Math.max(from + random.between(-reach, reach), BORDER * side), (1 - BORDER) * side);
      xs[point] = goesHome ? this.homes[point]![0] : stray(xs[near]!);
      ys[point] = goesHome ? this.homes[point]![1] : stray(ys[near]!);
      isMoved[point] = Number(!goesHome);
      const cost = crossing * this.crossingsAt(point) + isMoved[point];
      if (cost <= limit && cost + this.crampAt(point) <= limit) continue;
      [xs[point], ys[point], isMoved[point]] = [x, y, wasMoved];
    }
  }

  crossingsAt(a: number): number {
    const { links } = this;
    let count = 0;
    for (const b of this.neighbours[a]!) {
      for (let link = 0; link < links.length; link++) {
        const c = links[link]![0];
        const d = links[link]![1];
        if (c === a || c === b || d === a || d === b) continue;
        if (this.turn(a, b, c) * this.turn(a, b, d) < 0 && this.turn(c, d, a) * this.turn(c, d, b) < 0) count++;
      }
    }
    return count;
  }

  private crampAt(point: number): number {
    const { xs, ys, isMoved, homes, links } = this;
    let cost = 0;
    for (let link = 0; link < links.length; link++) cost += this.crampBy(point, links[link]![0], links[link]![1]);
    for (let other = 0; other < xs.length; other++) {
      for (const end of this.neighbours[point]!) cost += this.crampBy(other, point, end);
      if (other !== point && isMoved[point]! + isMoved[other]! > 0)
        cost += crampOf((xs[other]! - xs[point]!) ** 2 + (ys[other]! - ys[point]!) ** 2, 2 * this.room);
      // A drag takes the nearest point, and that which has yet to move may be any.
      if (isMoved[point])
        cost += crampOf((homes[other]![0] - xs[point]!) ** 2 + (homes[other]![1] - ys[point]!) ** 2, 1.5 * this.room);
    }
    return cost;
  }

  /** A stylus lands a little off, but what is left alone stays where it was seen. */
  private crampBy(point: number, a: number, b: number): number {
    if (point === a || point === b) return 0;
    const { xs, ys, isMoved } = this;
    const across = xs[b]! - xs[a]!;
    const down = ys[b]! - ys[a]!;
    const along = (xs[point]! - xs[a]!) * across + (ys[point]! - ys[a]!) * down;
    const squaredLength = across * across + down * down;
    if (along <= 0 || along >= squaredLength) return 0;
    const room = isMoved[point]! + isMoved[a]! + isMoved[b]! > 0 ? this.room : SURE_ROOM * this.side;
    return crampOf(this.turn(a, b, point) ** 2 / squaredLength, room);
  }

  private turn(a: number, b: number, c: number): number {
    const { xs, ys } = this;
    return (xs[b]! - xs[a]!) * (ys[c]! - ys[a]!) - (ys[b]! - ys[a]!) * (xs[c]! - xs[a]!);
  }
}

const crampOf = (squaredGap: number, room: number) =>
  squaredGap >= room * room ? 0 : COST.cramped + COST.touching * (1 - Math.sqrt(squaredGap) / room);
