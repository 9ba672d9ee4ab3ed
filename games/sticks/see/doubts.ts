// Whether the rods that were found are a pile of sticks at all, and how far they can be trusted.
import type { Point } from '../../../contracts/messages/geometry.ts';
import { median, quantile, range } from '../../../lib/geometry/statistics.ts';
import { distanceTo } from '../rules/segments.ts';
import { type Colour, levelOf, unlikeness } from './pixels/colour.ts';
import { colourAcross, isWithin, lengthOf, placeOn, type Rod, segmentOf, slantOf } from './rods/rod.ts';
import type { Surface } from './pixels/surface.ts';

/** These two are in widths. A stick's fringe of blur and shadow does not reach as far as `CLEAR`. */
const SPACING = 0.7;
const CLEAR = 0.8;
/** In sticks: what points, erasers and blur may leave over when no stick has been missed. */
const LEFT_OVER = { always: 0.22, each: 0.02 };
/** Each a tenth of a width. */
const EDGE_STEPS = 13;
const INSIDE_STEPS = 3;
/** Ink is darker than this, and bare wood and most paints are not. */
const INK = 90;
const DARK_TABLE = 70;
const MIN_GREY_STEP = 10;

const greyOf = ([red, green, blue]: Colour) => 0.3 * red + 0.59 * green + 0.11 * blue;

/** The share of what lies on the table, in and around the pile, that the rods cover. */
export function explainedShare(surface: Surface, rods: Rod[], raised = raisedAround(surface, rods)): number {
  const covered = raised.filter(([x, y]) => rods.some((rod) => isWithin(rod, x, y, surface.stickWidth / rod.width)));
  return covered.length / Math.max(1, raised.length);
}

/** Whether too many of the points lie clear of every rod. */
export function leavesOutAStick({ stickWidth }: Surface, rods: Rod[], raised: Point[]): boolean {
  const axes = rods.map(segmentOf);
  const left = raised
    .filter(([x, y]) => !rods.some((rod) => isWithin(rod, x, y, (CLEAR * stickWidth) / rod.width)))
    .filter((at) => axes.every((axis) => distanceTo(axis, at) > CLEAR * stickWidth));
  const sticks = (left.length * SPACING ** 2 * stickWidth) / median(rods.map(lengthOf));
  return sticks > LEFT_OVER.always + LEFT_OVER.each * rods.length;
}

/** Evenly spaced points on what lies in and around the pile. */
export function raisedAround(surface: Surface, rods: Rod[]): Point[] {
  const ends = rods.map(segmentOf).flatMap(({ a, b }) => [a, b]);
  const margin = 10 * surface.stickWidth;
  const [xs, ys] = [ends.map(([x]) => x), ends.map(([, y]) => y)];
  const [first, last] = [Math.min(...xs) - margin, Math.max(...xs) + margin];
  return raisedBetween(surface, [first, Math.min(...ys) - margin], [last, Math.max(...ys) + margin], SPACING);
}

function raisedBetween(surface: Surface, [left, top]: Point, [right, bottom]: Point, widths: number): Point[] {
  const raised: Point[] = [];
  for (let y = top; y < bottom; y += widths * surface.stickWidth) {
    for (let x = left; x < right; x += widths * surface.stickWidth)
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
  // Nearer to the axis, a steep change is print or a gleam.
  const steepest = Math.max(...slopes.slice(INSIDE_STEPS));
  const whole = Math.max(...range(EDGE_STEPS).map((step) => apart(0, step)));
  return whole / (steepest + 1e-6) / (slopes.indexOf(steepest, INSIDE_STEPS) + 1);
}

/** The sticks of a set are about as long as each other. The pieces of a mesh or a drawing are not. */
export function isOneSet(rods: Rod[]): boolean {
  const usual = median(rods.map(lengthOf));
  return rods.length <= 12 || median(rods.map((rod) => Math.abs(lengthOf(rod) - usual))) < 0.15 * usual;
}

/** The lines of a grid or a frame run in two directions, and end on each other or at the picture's edge. */
export function looksRuled(surface: Surface, rods: Rod[]): boolean {
  const [rows, columns] = familiesOf(rods, 0.12);
  return (rods.length > 6 && rows + columns >= 0.85 * rods.length) || looseShare(surface, rods) < 0.25;
}

/** Rows and columns in one ink, as in noughts and crosses, whose lines end as loosely as sticks do. */
export function isLattice(rods: Rod[]): boolean {
  const [rows, columns] = familiesOf(rods, 0.2);
  const inks = rods.map((rod) => colourAcross(rod, 0));
  return (
    columns > 1 &&
    rows + columns === rods.length &&
    inks.every((ink) => levelOf(ink) < INK && unlikeness(ink, inks[0]!) < 0.15)
  );
}

/** Loose sticks of one set, with nothing else in the picture, that no drawing of lines could be taken for. */
export function isPlainPile(surface: Surface, rods: Rod[]): boolean {
  const [rows, columns] = familiesOf(rods, 0.3);
  if (columns > 1 && rows + columns >= 0.85 * rods.length) return false;
  if (looseShare(surface, rods) < 0.5 || !isOneSet(rods) || rods.some((rod) => runsOff(surface, rod))) return false;
  const everywhere = raisedBetween(surface, [0, 0], [surface.width, surface.height], 2 * SPACING);
  return (
    explainedShare(surface, rods, everywhere) > 0.9 && !leavesOutAStick(surface, rods, raisedAround(surface, rods))
  );
}

export const runsOff = (surface: Surface, rod: Rod): boolean =>
  [rod.from - rod.width, rod.to + rod.width].some((end) => !surface.contains(...placeOn(rod, end)));

/** How many run the commonest way, give or take a `slant`, and how many the next. */
function familiesOf(rods: Rod[], slant: number): [number, number] {
  const largestFamily = (among: Rod[]) =>
    among
      .map((rod) => among.filter((other) => slantOf(rod, other) < slant))
      .reduce((a, b) => (b.length > a.length ? b : a), []);
  const rows = largestFamily(rods);
  return [rows.length, largestFamily(rods.filter((rod) => !rows.includes(rod))).length];
}

function looseShare(surface: Surface, rods: Rod[]): number {
  const isLoose = (rod: Rod, end: number) =>
    [-2, 2].every((widths) => {
      const [x, y] = placeOn(rod, end, widths * surface.stickWidth);
      return surface.contains(x - 3, y - 3) && surface.contains(x + 3, y + 3) && surface.raised(x, y) < 0.5;
    });
  return rods.filter((rod) => isLoose(rod, rod.from) || isLoose(rod, rod.to)).length / rods.length;
}
