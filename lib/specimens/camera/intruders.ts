import { between, clamp, distance, isInside, type Point, type Quad } from '../../../contracts/messages/geometry.ts';
import { range } from '../../geometry/statistics.ts';
import { dot, minus } from '../../geometry/vectors.ts';
import { along, type Brush, line, polygon, wandering } from '../brush.ts';
import { css, mixed, shaded, vivid } from '../colours.ts';
import { type Dice, grey, type Rgb } from '../dice.ts';

/** Something between the camera and the drawing, in the picture's pixels. */
export interface Cover {
  paint(brush: Brush): void;
  hides(at: Point): boolean;
}

type Part = { colour: Rgb } & ({ path: Point[]; width: number } | { quad: Quad });

/** Reaches from far out along `angle` to `tip`. `unit` is the width of a finger. */
type Intruder = (dice: Dice, tip: Point, angle: number, unit: number) => Part[];

const FAR = 2000;

function anySkin(dice: Dice): Rgb {
  if (dice.chance(0.06)) return vivid(dice);
  const skin = dice.tinted(mixed([0.95, 0.77, 0.68], [0.3, 0.18, 0.12], dice.next() ** 1.5), 0.05);
  // A webcam that balances its colours on wood makes skin a pale lilac.
  return dice.chance(0.3) ? mixed(skin, [0.85, 0.8, 0.88], dice.between(0.3, 0.8)) : skin;
}

const hand: Intruder = (dice, tip, angle, unit) => {
  const colour = anySkin(dice);
  const knuckle = along(tip, angle, unit * dice.between(3, 4.6));
  const side = angle + dice.pick([-1, 1]) * (Math.PI / 2);
  const isOpen = dice.chance(0.4);
  const others = [-1.2, 1, 2, 2.9].map((place): Part => {
    const root = along(along(knuckle, side, place * unit * 0.9), angle, place < 0 ? unit * 2 : 0);
    const reach = unit * (isOpen || place < 0 ? dice.between(2.2, 3.4) : dice.between(0.4, 1.4));
    const end = along(root, angle + dice.around(0.2), -reach);
    return { colour: shaded(colour, dice.between(0.85, 1)), path: [end, along(root, angle, unit * 2)], width: unit };
  });
  const palm = along(along(knuckle, side, unit * 1.1), angle, unit * 2);
  const wrist = along(palm, angle, unit * 4);
  const sleeve = dice.chance(0.5) ? colour : dice.anyColour();
  return [
    ...others,
    { colour, path: [palm, wrist], width: unit * 4.2 },
    { colour: sleeve, path: [wrist, along(wrist, angle + dice.around(0.4), FAR)], width: unit * 4 },
    ...finger(dice, colour, tip, angle, unit, along(knuckle, angle, unit)),
  ];
};

function finger(dice: Dice, colour: Rgb, tip: Point, angle: number, unit: number, root: Point): Part[] {
  const nail = dice.chance(0.15) ? vivid(dice) : mixed(colour, [1, 0.85, 0.85], 0.4);
  return [
    { colour, path: [tip, along(between(tip, root, 0.4), angle + 1.6, dice.around(unit * 0.3)), root], width: unit },
    { colour: nail, path: [tip, along(tip, angle, unit * 0.3)], width: unit * 0.6 },
  ];
}

const thumb: Intruder = (dice, tip, angle, unit) =>
  finger(dice, anySkin(dice), tip, angle, unit * 1.3, along(tip, angle, FAR));

const pen: Intruder = (dice, tip, angle, unit) => {
  const neck = along(tip, angle, unit);
  return [
    { colour: dice.anyColour(), path: [tip, neck], width: unit * 0.2 },
    {
      colour: dice.pick([vivid(dice), dice.anyColour()]),
      path: [neck, along(tip, angle, unit * 12)],
      width: unit * 0.5,
    },
  ];
};

const cable: Intruder = (dice, tip, angle, unit) => {
  const colour = dice.pick([grey(0.06), grey(0.9), vivid(dice)]);
  const width = Math.max(unit * dice.between(0.12, 0.35), 3);
  return [-1, 1].map((way) => ({ colour, width, path: wandering(dice, tip, angle + way * 1.3, unit * 22) }));
};

const gantry: Intruder = (dice, tip, angle, unit) => {
  const bar = (from: Point, heading: number, length: number, width: number, colour: Rgb): Part => {
    const [left, right] = [
      along(from, heading - Math.PI / 2, width / 2),
      along(from, heading + Math.PI / 2, width / 2),
    ];
    return { colour, quad: [left, along(left, heading, length), along(right, heading, length), right] };
  };
  const metal = () => dice.tinted(grey(dice.pick([0.08, 0.2, 0.45, 0.72])), 0.08);
  const [head, size] = [along(tip, angle, unit * dice.between(0, 1.5)), unit * dice.between(2, 4.5)];
  const middle = along(head, angle, size / 2);
  const beam = dice.chance(0.5)
    ? bar(along(along(head, angle, size), angle + Math.PI / 2, -FAR), angle + Math.PI / 2, 2 * FAR, unit * 1.5, metal())
    : bar(middle, angle, FAR, unit * 1.5, metal());
  return [
    { colour: metal(), path: [tip, middle], width: unit * 0.5 },
    beam,
    bar(head, angle, size, size * dice.between(0.7, 1.2), dice.chance(0.4) ? vivid(dice) : metal()),
    { colour: dice.pick([vivid(dice), metal()]), path: [middle, along(middle, angle, 1)], width: size * 0.4 },
  ];
};

function covers(part: Part, at: Point): boolean {
  if ('quad' in part) return isInside(at, part.quad);
  return part.path.slice(1).some((to, index) => {
    const from = part.path[index]!;
    const run = minus(to, from);
    return distance(at, between(from, to, clamp(dot(minus(at, from), run) / dot(run, run), 0, 1))) < part.width / 2;
  });
}

function paintPart(brush: Brush, part: Part, colour: string, share = 1): void {
  if ('quad' in part) polygon(brush, part.quad, colour);
  else line(brush, part.path, part.width * share, colour);
}

/** Among rods, a pen would be one more. */
export function anyIntruder(dice: Dice, tip: Point, angle: number, unit: number, amongRods: boolean): Cover {
  const intruder = dice.pick([hand, hand, hand, thumb, thumb, cable, gantry, gantry, ...(amongRods ? [] : [pen])]);
  const parts = intruder(dice, tip, angle, unit);
  const [fall, shade] = [along([0, 0], dice.around(4), unit * dice.between(0.1, 0.8)), dice.between(0, 0.22)];
  const rim = dice.between(0.65, 0.95);
  return {
    hides: (at) => parts.some((part) => covers(part, at)),
    paint(brush) {
      brush.save();
      brush.translate(...fall);
      for (const part of parts) paintPart(brush, part, css(grey(0), shade));
      brush.restore();
      for (const part of parts) {
        for (const layer of range('quad' in part ? 1 : 4)) {
          paintPart(brush, part, css(shaded(part.colour, rim + ((1 - rim) * layer) / 3)), 1 - layer * layer * 0.06);
        }
      }
    },
  };
}

/** Above this share of white, nothing shows through. */
const WASHED_OUT = 0.8;

/** A lamp's reflection, which washes out its middle if `peak` is high. */
export function glare(dice: Dice, middle: Point, radius: number, peak: number): Cover {
  const [angle, squash, colour] = [dice.around(Math.PI), dice.between(0.3, 1), dice.tinted(grey(1), 0.04)];
  const veil = (out: number) => Math.min(peak * Math.max(1 - out * out, 0) ** 3, 1);
  return {
    hides(at) {
      const offset = minus(at, middle);
      const [long, short] = [dot(offset, along([0, 0], angle, 1)), dot(offset, along([0, 0], angle + Math.PI / 2, 1))];
      return veil(Math.hypot(long, short / squash) / radius) > WASHED_OUT;
    },
    paint(brush) {
      brush.save();
      brush.translate(...middle);
      brush.rotate(angle);
      brush.scale(radius, radius * squash);
      const glow = brush.createRadialGradient(0, 0, 0, 0, 0, 1);
      for (const stop of range(13)) glow.addColorStop(stop / 12, css(colour, veil(stop / 12)));
      brush.fillStyle = glow;
      brush.fillRect(-1, -1, 2, 2);
      brush.restore();
    },
  };
}
