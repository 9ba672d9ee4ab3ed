// Whether the rods that were found are a pile of sticks at all, and how far they can be trusted.
import type { Point } from '../../../contracts/messages/geometry.ts';
import { median, quantile, range } from '../../../lib/geometry/statistics.ts';
import { distanceTo } from '../rules/segments.ts';
import type { Colour } from './pixels/colour.ts';
import { isWithin, lengthOf, placeOn, type Rod, segmentOf, slantOf } from './rods/rod.ts';
import type { Surface } from './pixels/surface.ts';

/** These two are in widths. A stick's fringe of blur and shadow does not reach as far as `CLEAR`. */
const SPACING = 0.7;
const CLEAR = 0.8;
/** Each a tenth of a width. */
const EDGE_STEPS = 13;
const DARK_TABLE = 70;
const MIN_GREY_STEP = 10;

const greyOf = ([red, green, blue]: Colour) => 0.3 * red + 0.59 * green + 0.11 * blue;

/** The share of what lies on the table, in and around the pile, that the rods cover. */
export function explainedShare(surface: Surface, rods: Rod[], raised = raisedAround(surface, rods)): number {
  const covered = raised.filter(([x, y]) => rods.some((rod) => isWithin(rod, x, y, surface.stickWidth / rod.width)));
  return covered.length / Math.max(1, raised.length);
}

/** How many more sticks would cover those of the points that lie clear of every rod. */
export function sticksLeftOut({ stickWidth }: Surface, rods: Rod[], raised: Point[]): number {
  const axes = rods.map(segmentOf);
  const left = raised
    .filter(([x, y]) => !rods.some((rod) => isWithin(rod, x, y, (CLEAR * stickWidth) / rod.width)))
    .filter((at) => axes.every((axis) => distanceTo(axis, at) > CLEAR * stickWidth));
  return (left.length * SPACING ** 2 * stickWidth) / median(rods.map(lengthOf));
}

/** Evenly spaced points on what lies in and around the pile. */
export function raisedAround(surface: Surface, rods: Rod[]): Point[] {
  const ends = rods.map(segmentOf).flatMap(({ a, b }) => [a, b]);
  const margin = 10 * surface.stickWidth;
  const [xs, ys] = [ends.map(([x]) => x), ends.map(([, y]) => y)];
  const [left, right, bottom] = [Math.min(...xs) - margin, Math.max(...xs) + margin, Math.max(...ys) + margin];
  const raised: Point[] = [];
  for (let y = Math.min(...ys) - margin; y < bottom; y += SPACING * surface.stickWidth) {
    for (let x = left; x < right; x += SPACING * surface.stickWidth)
      if (surface.raised(x, y) >= 0.9) raised.push([x, y]);
  }
  return raised;
}

/**
 * How wide a stick's edge is, over how far it is from the axis: under 1 for a sharp stick, and about 1.3 for one that is
 * all blur. Shadows and neighbours add to it, so the cleaner places speak for the picture.
 */
export function blurOf(surface: Surface, rods: Rod[]): number {
  const blurs = rods.flatMap((rod) =>
    range(7, 1).flatMap((place) => {
      const along = rod.from + ((rod.to - rod.from) * place) / 8;
      const sides = [1, -1].map((way) =>
        range(EDGE_STEPS).map((step) => surface.colour(...placeOn(rod, along, (way * step * rod.width) / 10))),
      );
      // A JPEG's colours are coarser than its greys. The greys alone serve only where no shadow shows among them.
      const table = Math.max(...sides.map((side) => greyOf(side.at(-1)!)));
      const isBrighter = table < DARK_TABLE && greyOf(sides[0]![0]!) > table + MIN_GREY_STEP;
      return sides.map((side) => blurAlong(isBrighter ? side.map((colour) => [greyOf(colour)]) : side));
    }),
  );
  return quantile(blurs, 0.4);
}

/** From the axis outwards. */
function blurAlong(colours: number[][]): number {
  const apart = (from: number, to: number) =>
    Math.hypot(...colours[from]!.map((level, channel) => level - colours[to]![channel]!));
  const slopes = range(EDGE_STEPS - 2).map((step) => apart(step, step + 2) / 2);
  const steepest = Math.max(...slopes);
  const whole = Math.max(...range(EDGE_STEPS).map((step) => apart(0, step)));
  return whole / (steepest + 1e-6) / (slopes.indexOf(steepest) + 1);
}

/** The sticks of a set are about as long as each other. The pieces of a mesh or a drawing are not. */
export function isOneSet(rods: Rod[]): boolean {
  const usual = median(rods.map(lengthOf));
  return rods.length <= 12 || median(rods.map((rod) => Math.abs(lengthOf(rod) - usual))) < 0.15 * usual;
}

/** The lines of a grid or a frame run in two directions, and end on each other or at the picture's edge. */
export function looksRuled(surface: Surface, rods: Rod[]): boolean {
  const largestFamily = (among: Rod[]) =>
    among
      .map((rod) => among.filter((other) => slantOf(rod, other) < 0.12))
      .reduce((a, b) => (b.length > a.length ? b : a), []);
  const rows = largestFamily(rods);
  const columns = largestFamily(rods.filter((rod) => !rows.includes(rod)));
  if (rods.length > 6 && rows.length + columns.length >= 0.85 * rods.length) return true;

  const isLoose = (rod: Rod, end: number) =>
    [-2, 2].every((widths) => {
      const [x, y] = placeOn(rod, end, widths * surface.stickWidth);
      return surface.contains(x - 3, y - 3) && surface.contains(x + 3, y + 3) && surface.raised(x, y) < 0.5;
    });
  return rods.filter((rod) => isLoose(rod, rod.from) || isLoose(rod, rod.to)).length < 0.25 * rods.length;
}
