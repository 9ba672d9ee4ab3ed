import { type Point, rotate } from '../../../../../contracts/messages/geometry.ts';
import { type Brush, type Canvas, coverage } from './canvas.ts';
import { type Dice, grey, noise, type Rgb, smoothStep } from './dice.ts';

/** A rod with round ends, or a box. */
interface Part {
  from: Point;
  heading: number;
  length: number;
  radius: number;
  colour: Rgb;
  isBox?: boolean;
  /** The strength of grooves along it. */
  grooves?: number;
}

const SKINS: Rgb[] = [
  [0.9, 0.7, 0.6],
  [0.8, 0.6, 0.45],
  [0.62, 0.45, 0.4],
  [0.5, 0.33, 0.22],
  [0.3, 0.2, 0.14],
];

const step = ([u, v]: Point, heading: number, forwards: number, sideways = 0): Point => {
  const [du, dv] = rotate([forwards, sideways], heading);
  return [u + du, v + dv];
};

function hand(palm: Point, heading: number, dice: Dice): Part[] {
  const colour = dice.tinted(dice.pick(SKINS), 0.08);
  const finger = dice.scale(0.33, 0.8);
  const fingers = [-2, -1, 0, 1, 2].map((index) => ({
    from: step(palm, heading, finger * 2, index * finger * 1.7),
    heading: heading + index * dice.between(0, 0.2),
    length: finger * dice.between(2, 9),
    radius: finger,
    colour,
  }));
  const arm = { from: palm, heading: heading + Math.PI, length: 40, radius: finger * 3, colour };
  const sleeve = {
    ...arm,
    from: step(palm, heading, -finger * dice.between(9, 20)),
    radius: finger * 3.8,
    colour: dice.anyColour(),
  };
  return [...fingers, arm, { ...arm, length: finger, radius: finger * 4.2 }, sleeve];
}

function gantry(head: Point, heading: number, dice: Dice): Part[] {
  const half = dice.scale(0.9, 2.4);
  const beam = {
    from: step(head, heading, -30, dice.around(half)),
    heading,
    length: 60,
    radius: dice.scale(0.45, 1.3),
  };
  const box = (size: number, colour: Rgb) => ({
    from: step(head, heading, -size),
    heading,
    length: 2 * size,
    radius: size,
    colour,
  });
  return [
    { ...beam, colour: dice.tinted(grey(dice.scale(0.12, 0.85)), 0.05), isBox: true, grooves: dice.between(0, 0.5) },
    { ...box(half, dice.chance(0.5) ? dice.tinted([0.9, 0.45, 0.1], 0.15) : dice.anyColour()), isBox: true },
    { ...box(half * dice.between(0.15, 0.6), dice.anyColour()), length: 0, from: head, isBox: false },
  ];
}

function thing(from: Point, heading: number, dice: Dice): Part[] {
  const isBox = dice.chance(0.5);
  const outer = {
    from,
    heading,
    length: isBox ? dice.scale(2, 7) : dice.between(0, 2),
    radius: dice.scale(0.9, 2.6),
    isBox,
  };
  const inner = { ...outer, radius: outer.radius * dice.between(0.6, 0.9), grooves: dice.between(0, 0.6) };
  return [outer, inner].slice(0, dice.whole(1, 2)).map((part) => ({ ...part, colour: dice.anyColour() }));
}

/** Paints a hand, a machine's head or some other large thing, over that place. */
export function paintIntruder(canvas: Canvas, place: Point, dice: Dice): void {
  const heading = dice.chance(0.5) ? (dice.whole(0, 3) * Math.PI) / 2 + dice.around(0.04) : dice.around(Math.PI);
  paintParts(canvas, dice.pick([hand, hand, gantry, thing])(place, heading, dice), dice);
}

/** Bowls, cards and the like, at the corners of a board or just over them. */
export function paintNeighbour(canvas: Canvas, size: number, dice: Dice): void {
  for (const u of [-1, 1]) {
    for (const v of [-1, 1]) {
      const out = (side: number) => (size - 1) / 2 + side * ((size - 1) / 2 + dice.between(0, 2.5));
      paintParts(canvas, thing([out(u), out(v)], Math.atan2(v, u) + dice.around(0.8), dice), dice);
    }
  }
}

function paintParts(canvas: Canvas, parts: Part[], dice: Dice): void {
  paintShadowOf(canvas, parts, [dice.around(1.5), dice.around(1.5)], dice.between(0, 0.55), dice);
  const [relief, mottle, fineness] = [dice.between(0, 0.5), dice.scale(0.005, 0.15), dice.scale(0.5, 4)];
  for (const part of parts) {
    const depthAt = depthIn(part);
    const { colour, radius, isBox, grooves = 0 } = part;
    paintOver(canvas, part, 0.1, ({ at, u, v, spanU: span }) => {
      const depth = depthAt(u, v);
      const share = coverage(depth, span * 1.5);
      if (share <= 0) return;
      const bulge = isBox ? 1 : 1 - relief * (1 - Math.min(depth / Math.min(radius, 1), 1)) ** 2;
      const texture = mottle * noise(u * fineness, v * fineness) + grooves * noise(depth * 5, radius * 50);
      canvas.blend(at, colour, share, bulge * (1 + texture));
      canvas.foreign[at] = Math.max(canvas.foreign[at]!, share);
    });
  }
}

/** The shadow of a hand or a gantry that is itself out of view. */
export function paintStrayShadow(canvas: Canvas, place: Point, dice: Dice): void {
  const parts = dice.pick([hand, gantry, thing])(place, dice.around(Math.PI), dice);
  paintShadowOf(canvas, parts, [0, 0], dice.between(0.15, 0.65), dice);
}

function paintShadowOf(canvas: Canvas, parts: Part[], [du, dv]: Point, strength: number, dice: Dice): void {
  const softness = dice.scale(0.12, 1.5);
  const shade = new Float32Array(canvas.foreign.length);
  for (const part of parts) {
    const moved: Part = { ...part, from: [part.from[0] + du, part.from[1] + dv] };
    const depthAt = depthIn(moved);
    paintOver(canvas, moved, softness, ({ at, u, v }) => {
      shade[at] = Math.max(shade[at]!, smoothStep(depthAt(u, v) / softness + 0.5));
    });
  }
  for (let at = 0; at < shade.length; at++) if (shade[at]! > 0) canvas.light(at, 1 - strength * shade[at]!);
}

function paintOver(canvas: Canvas, { from, heading, length, radius }: Part, margin: number, brush: Brush): void {
  if (length > 10) canvas.everywhere(brush);
  else canvas.near(step(from, heading, length / 2), length / 2 + radius + margin, 0, brush);
}

function depthIn({ from: [u0, v0], heading, length, radius, isBox }: Part): (u: number, v: number) => number {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  return (u, v) => {
    const pastEnd = Math.abs((u - u0) * cos + (v - v0) * sin - length / 2) - length / 2;
    const aside = Math.abs((v - v0) * cos - (u - u0) * sin);
    return isBox ? Math.min(-pastEnd, radius - aside) : radius - Math.sqrt(Math.max(pastEnd, 0) ** 2 + aside ** 2);
  };
}
