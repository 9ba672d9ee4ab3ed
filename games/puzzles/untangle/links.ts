// Which of the points in a picture are joined by a line.
import { distanceToLine } from '../../../lib/geometry/polygons.ts';
import { median, quantile } from '../../../lib/geometry/statistics.ts';
import { minus, plus } from '../../../lib/geometry/vectors.ts';
import type { Sheet } from '../../../lib/imaging/figures/sheet.ts';
import { between, distance, type Point, range } from '../kit/index.ts';
import type { Drawing } from './drawing.ts';
import { type Link, neighboursIn, type Untangle } from './rules.ts';

/** Of the usual line's darkness. */
export const INKED = { surely: 0.55, maybe: 0.35 };
const LEAST_DARKNESS = 0.04;
const MOST_SAMPLES = 48;
/** A lens bends a line, by up to this share of its length. */
const BOWS = [0, -0.002, 0.002, -0.004, 0.004];
/** Of the usual line too: one that is plainly there, and how much of a place's ink may have spilt over from such lines. */
const [STRONG, MOST_SPILT] = [0.7, 0.75];
const MOST_STEPS = 200_000;

/**
 * For each pair of points, how dark the way between them is, against the usual line. It is NaN where that way is all
 * on other lines, as it is when a line runs through a third point.
 */
export function inkBetween(sheet: Sheet, drawing: Drawing): number[][] | undefined {
  const { dots } = drawing;
  const ways = pairsOf(dots.length).map((link) => ({ link, ...wayOf(sheet, drawing, link) }));
  // Most pairs have no line, and every point has one.
  const blank = quantile(
    ways.map(({ darkness }) => darkness),
    0.1,
  );
  const darkestAt = (dot: number) =>
    Math.max(...ways.map(({ link, darkness }) => (link.includes(dot) && darkness) || 0));
  const floor = dots.length > 5 ? blank : 0;
  const usual = median(range(dots.length).map(darkestAt)) - floor;
  if (!(usual > LEAST_DARKNESS)) return undefined;

  const ink = dots.map(() => dots.map(() => 0));
  const likely = ways.filter(({ darkness }) => !(darkness < floor + INKED.maybe * usual));
  const strong = likely.filter(({ darkness }) => darkness > floor + STRONG * usual);
  const spreads = strong.flatMap(({ samples }) => samples.map(({ at, across }) => spreadAt(sheet, at, across, floor)));
  const falloff = quantile(spreads, 0.35);
  for (const { link, samples } of likely) {
    const others = strong.flatMap(({ link: [a, b], ...way }) =>
      way.samples === samples ? [] : [[dots[a]!, dots[b]!] as [Point, Point]],
    );
    const own = samples.flatMap(({ at, darkness }) => {
      const spilt = others.reduce((sum, other) => sum + falloff ** (distanceToLine(at, other) ** 2), 0);
      return spilt > MOST_SPILT ? [] : [(darkness - floor) / usual - spilt];
    });
    const [a, b] = link;
    ink[a]![b] = ink[b]![a] = own.length < 2 ? NaN : median(own);
  }
  return ink;
}

/** A thin line is as dark in one pixel as it is in two together. */
const inkAt = (sheet: Sheet, [x, y]: Point, [u, v]: Point) =>
  (sheet.darknessAt([x - u / 2, y - v / 2]) + sheet.darknessAt([x + u / 2, y + v / 2])) / 2;

/** The share of a line's darkness that is left one pixel from it. */
const spreadAt = (sheet: Sheet, at: Point, across: Point, floor: number) =>
  ((inkAt(sheet, plus(at, across), across) + inkAt(sheet, minus(at, across), across)) / 2 - floor) /
  (inkAt(sheet, at, across) - floor);

/** Along the bow that is darkest all the way. */
function wayOf(sheet: Sheet, { dots, radiusPx }: Drawing, [a, b]: Link) {
  const [from, to] = [dots[a]!, dots[b]!];
  const length = distance(from, to);
  const count = Math.min(MOST_SAMPLES, Math.ceil(length));
  const beside = dots.filter((dot) => distanceToLine(dot, [from, to]) < radiusPx + 2);
  const shares = range(count, 0.5)
    .map((step) => step / count)
    .filter((share) => beside.every((dot) => distance(dot, between(from, to, share)) > radiusPx + 2));
  const across: Point = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
  const bows = BOWS.map((bow) => {
    const samples = shares.map((share) => {
      const aside = 4 * bow * length * share * (1 - share);
      const at = plus(between(from, to, share), [across[0] * aside, across[1] * aside]);
      return { at, across, darkness: inkAt(sheet, at, across) };
    });
    return {
      samples,
      darkness: quantile(
        samples.map(({ darkness }) => darkness),
        0.1,
      ),
    };
  });
  return bows.reduce((best, bow) => (bow.darkness > best.darkness ? bow : best));
}

export const pairsOf = (count: number): Link[] =>
  range(count).flatMap((a) => range(count - a - 1, a + 1).map((b): Link => [a, b]));

/** Which dot each point of a known puzzle is, so that its lines lie on ink. Undefined if there is no such way. */
export function dotsOfPoints(
  puzzle: Untangle,
  ink: number[][],
  isNeeded: (link: Link) => boolean,
): number[] | undefined {
  const neighbours = neighboursIn(puzzle);
  const order: number[] = [];
  const placed = (point: number) => neighbours[point]!.filter((other) => order.includes(other)).length;
  while (order.length < puzzle.count) {
    const left = range(puzzle.count).filter((point) => !order.includes(point));
    order.push(left.reduce((best, point) => (placed(point) > placed(best) ? point : best)));
  }
  const dots: number[] = [];
  let steps = 0;
  function place(done: number): boolean {
    const [point, earlier] = [order[done], order.slice(0, done)];
    if (point === undefined) return true;
    return range(puzzle.count, point).some((turn) => {
      const dot = (dots[point] = turn % puzzle.count);
      const agrees = (other: number) =>
        dots[other] !== dot &&
        (neighbours[point]!.includes(other)
          ? !(ink[dot]![dots[other]!]! < INKED.maybe)
          : !isNeeded([dot, dots[other]!]));
      return steps++ < MOST_STEPS && earlier.every(agrees) && place(done + 1);
    });
  }
  return place(0) ? dots : undefined;
}
