// The kinds of stick, and how one is painted.
import type { SKRSContext2D } from '@napi-rs/canvas';
import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { anyHue, css, shaded, mixed } from '../../../lib/specimens/colours.ts';
import { type Dice, grey, type Rgb } from '../../../lib/specimens/dice.ts';
import type { Segment } from '../rules/segments.ts';

/** A stretch of another colour, as shares of the length, and of the width from its middle. */
interface Patch {
  along: Point;
  across?: Point;
  colour: Rgb;
}

export interface Finish {
  colour: Rgb;
  patches: Patch[];
  /** The length of the point at each end, in widths; 0 for a blunt end. */
  tapers: Point;
  hasFacets?: boolean;
}

export interface Kind {
  /** The least and the greatest length, in widths. */
  slenderness: Point;
  most: number;
  /** Decides what a set has in common, and then the finish of each of its sticks. */
  set: (dice: Dice) => (slenderness: number) => Finish;
}

const anyPaint = (dice: Dice): Rgb =>
  dice.chance(0.12)
    ? grey(dice.pick([0.08, 0.92]))
    : mixed(shaded(anyHue(dice), dice.between(0.35, 1)), grey(dice.between(0.15, 1)), dice.between(0.08, 0.45));

const anyWood = (dice: Dice): Rgb => shaded(dice.tinted([0.88, 0.76, 0.54], 0.05), dice.between(0.8, 1.08));

function anyPaints(dice: Dice): () => Rgb {
  const paints = range(dice.pick([1, 2, 4, 5, 7, 7])).map(() => anyPaint(dice));
  return () => dice.tinted(dice.pick(paints), 0.03);
}

const stretch = (middle: number, length: number): Point => [middle - length / 2, middle + length / 2];

/** Letters, a pattern or the grain of wood, too small to make out. */
const flecks = (dice: Dice, count: number, [from, to]: Point, length: number, colour: () => Rgb): Patch[] =>
  range(count).map(() => ({
    along: stretch(dice.between(from, to), length * dice.between(0.4, 1.6)),
    across: stretch(dice.around(0.25), dice.between(0.12, 0.4)),
    colour: colour(),
  }));

function pencil(dice: Dice, slenderness: number, colour: Rgb): Finish {
  const width = 1 / slenderness;
  const taper = dice.chance(0.9) ? dice.between(1.6, 3) : 0;
  const ink = dice.pick<Rgb>([grey(0.1), grey(0.9), [0.85, 0.7, 0.3]]);
  const patches: Patch[] = [];
  if (dice.chance(0.2))
    for (const side of [-0.28, 0.28]) patches.push({ along: [0, 1], across: stretch(side, 0.2), colour: ink });
  if (dice.chance(0.15)) patches.push(...flecks(dice, 50, [0.1, 0.95], width / 2, () => anyPaint(dice)));
  if (dice.chance(0.65))
    patches.push(...flecks(dice, 22, stretch(0.68, dice.between(0.15, 0.4)), width / 4, () => ink));
  patches.push({ along: [0, taper * width], colour: anyWood(dice) });
  patches.push({ along: [0, taper * width * 0.3], colour: dice.pick([grey(0.2), colour]) });
  if (dice.chance(0.55)) {
    const metal = dice.pick<Rgb>([grey(0.72), [0.75, 0.65, 0.35], [0.2, 0.45, 0.3]]);
    patches.push({ along: [1 - 2.5 * width, 1], colour: metal });
    for (const ring of [1.3, 2.1])
      patches.push({ along: stretch(1 - ring * width, width / 5), colour: shaded(metal, 0.45) });
    patches.push({
      along: [1 - 0.9 * width, 1],
      colour: dice.pick<Rgb>([[0.92, 0.55, 0.55], [0.8, 0.3, 0.25], grey(0.92)]),
    });
  } else if (dice.chance(0.4)) patches.push({ along: [1 - dice.between(1, 3) * width, 1], colour: anyPaint(dice) });
  return { colour, patches, tapers: [taper, 0], hasFacets: dice.chance(0.6) };
}

function mikado(dice: Dice, wood: Rgb, inks: Rgb[], bandLength: number): Omit<Finish, 'tapers'> {
  const colour = dice.tinted(wood, 0.03);
  if (dice.chance(0.08)) {
    const turn = (at: number): Patch => ({
      along: stretch(0.2 + at / 70, 0.012),
      across: stretch((at % 4) / 4 - 0.375, 0.4),
      colour: inks[0]!,
    });
    return { colour, patches: range(43).map(turn) };
  }
  const [count, pitch] = [dice.pick([2, 3, 3, 5, 5]), bandLength + dice.pick([0, 0.03, 0.06, 0.1])];
  const first = dice.whole(0, 2);
  const band = (at: number): Patch => ({
    along: stretch(0.5 + (at - (count - 1) / 2) * pitch, bandLength),
    colour: inks[(first + (count === 3 ? at : at % 2)) % inks.length]!,
  });
  return { colour, patches: range(count).map(band) };
}

export const KINDS = {
  plastic: {
    slenderness: [35, 75],
    most: 45,
    set(dice) {
      const [paint, taper] = [anyPaints(dice), dice.pick([0, 0, dice.between(2, 7)])];
      return () => ({ colour: paint(), patches: [], tapers: [taper, taper] });
    },
  },
  toothpicks: {
    slenderness: [22, 36],
    most: 35,
    set(dice) {
      const wood = anyWood(dice);
      const [paint, taper] = [dice.chance(0.6) ? anyPaints(dice) : () => dice.tinted(wood, 0.03), dice.between(3, 7)];
      return () => ({ colour: paint(), patches: [], tapers: [taper, taper] });
    },
  },
  skewers: {
    slenderness: [50, 100],
    most: 25,
    set(dice) {
      const wood = anyWood(dice);
      return () => {
        const colour = shaded(dice.tinted(wood, 0.02), dice.between(0.9, 1.05));
        const patches = flecks(dice, 6, [0.1, 0.9], 0.12, () => shaded(colour, dice.between(0.8, 1.05)));
        if (dice.chance(0.3)) patches.push({ along: stretch(dice.next(), 0.025), colour: shaded(colour, 0.75) });
        return { colour, patches, tapers: [dice.between(3, 7), 0] };
      };
    },
  },
  mikado: {
    slenderness: [45, 70],
    most: 41,
    set(dice) {
      const inks = (
        [
          [0.15, 0.25, 0.6],
          [0.78, 0.15, 0.15],
          dice.pick([
            [0.15, 0.5, 0.25],
            [0.9, 0.75, 0.15],
          ]),
        ] as Rgb[]
      ).map((ink) => dice.tinted(ink, 0.25));
      const [wood, bandLength, taper] = [anyWood(dice), dice.between(0.02, 0.07), dice.pick([0, 4, 5, 6])];
      return () => ({ ...mikado(dice, wood, inks, bandLength), tapers: [taper, taper] });
    },
  },
  pencils: {
    slenderness: [16, 27],
    most: 12,
    set(dice) {
      const paint = dice.chance(0.3) ? () => dice.tinted([0.95, 0.68, 0.12], 0.04) : anyPaints(dice);
      return (slenderness) => pencil(dice, slenderness, paint());
    },
  },
} satisfies Record<string, Kind>;

export interface Lamp {
  /** Where a shadow falls from a height of 1. */
  cast: Point;
  shadow: number;
  softness: number;
  gloss: number;
}

export type Rod = Segment & Finish & { widthPx: number; heightPx: number };

export function paintRod(pen: SKRSContext2D, rod: Rod, lamp: Lamp): void {
  const { a, b, widthPx, heightPx } = rod;
  const [length, turn] = [distance(a, b), Math.atan2(b[1] - a[1], b[0] - a[0])];
  const outline = (grown: number) => {
    const [first, last] = rod.tapers.map((taper) => Math.max(0.15, taper) * widthPx) as Point;
    const [start, end] = rod.tapers.map((taper) => (taper ? 0.08 : 0.35)) as Point;
    const side: Point[] = [
      [-grown, start],
      [first, 0.5],
      [length - last, 0.5],
      [length + grown, end],
    ];
    pen.beginPath();
    for (const [x, half] of side) pen.lineTo(x, half * widthPx + grown);
    for (const [x, half] of side.reverse()) pen.lineTo(x, -half * widthPx - grown);
  };
  const from = ([x, y]: Point) =>
    pen.setTransform(Math.cos(turn), Math.sin(turn), -Math.sin(turn), Math.cos(turn), x, y);
  pen.save();
  from([a[0] + lamp.cast[0] * heightPx, a[1] + lamp.cast[1] * heightPx]);
  pen.fillStyle = css(grey(0), lamp.shadow / 3);
  for (const step of [-0.3, 0.4, 1]) {
    outline(step * lamp.softness * widthPx);
    pen.fill();
  }
  from(a);
  outline(0);
  pen.fillStyle = css(rod.colour);
  pen.fill();
  pen.clip();
  for (const {
    along: [start, end],
    across: [top, bottom] = [-0.6, 0.6],
    colour,
  } of rod.patches) {
    pen.fillStyle = css(colour);
    pen.fillRect(start * length, top * widthPx, (end - start) * length, (bottom - top) * widthPx);
  }
  pen.fillStyle = shading(pen, rod, lamp.cast[1] * Math.cos(turn) - lamp.cast[0] * Math.sin(turn), lamp.gloss);
  pen.fillRect(0, -widthPx, length, 2 * widthPx);
  pen.restore();
}

/** Across a rod whose shadow falls `aside`. */
function shading(pen: SKRSContext2D, { widthPx, hasFacets }: Rod, aside: number, gloss: number) {
  const gradient = pen.createLinearGradient(0, -widthPx / 2, 0, widthPx / 2);
  const lean = Math.tanh(aside);
  const [near, far] = [css(grey(0), 0.25 - 0.2 * lean), css(grey(0), 0.25 + 0.25 * lean)];
  const [clear, gleam] = [css(grey(0.5), 0), 0.5 - 0.18 * lean];
  const stops: [number, string][] = hasFacets
    ? [
        [0.24, near],
        [0.28, css(grey(1), gloss / 3)],
        [0.72, clear],
        [0.76, far],
      ]
    : [
        [0, near],
        [gleam - 0.17, clear],
        [gleam, css(grey(1), gloss)],
        [gleam + 0.17, clear],
        [1, far],
      ];
  for (const stop of stops) gradient.addColorStop(...stop);
  return gradient;
}
