import type { Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { minus } from '../../../lib/geometry/vectors.ts';
import type { Brush } from '../../../lib/specimens/brush.ts';
import { css, lightnessOf, mixed, shaded } from '../../../lib/specimens/colours.ts';
import { type Dice, grey, type Rgb } from '../../../lib/specimens/dice.ts';
import { disc, outline } from './paint.ts';
import type { Theme } from './themes.ts';

/** From grid units, at a height in cells, to the brush's pixels. */
export type Project = (at: Point, height: number) => Point;

export interface Stone {
  at: Point;
  isBlack: boolean;
  /** Paints on its face, which is then a disc of radius 1. */
  mark?: (brush: Brush) => void;
}

/** One set of stones under one lamp. Lengths are in cells, and offsets in radii. */
export interface StoneSet {
  radius: number;
  halfHeight: number;
  /** With a flat top and an upright side. */
  isCounter: boolean;
  black: Rgb;
  white: Rgb;
  opacity: number;
  /** Where the lamp's reflection lies. */
  lamp: Point;
  /** How much darker a white one is away from the lamp, and how much lighter a black one is towards it. */
  shading: number;
  sheen: number;
  glints: { at: Point; radius: number; strength: number; hardness: number }[];
  shadow?: { strength: number; length: number; softness: number };
  edge?: { width: number; colour: Rgb; isOnBlack: boolean };
  /** Of the stripes in shell. */
  stripes: number;
}

const BLACKS: Rgb[] = [grey(1), grey(1), [0.8, 1.05, 1.25]];
const WHITES: Rgb[] = [grey(1), grey(0.95), grey(0.88), [0.95, 0.92, 0.8], [0.82, 0.92, 0.92], [0.84, 0.81, 0.72]];

export function anyStoneSet({ form, ground }: Theme, inSquares: boolean, dice: Dice, hasLowLamp = false): StoneSet {
  const isReal = form === 'board' || form === 'sheet';
  const isFlat = form === 'book' || (form === 'program' && dice.chance(0.3));
  const radius = dice.chance(0.72) && !inSquares ? dice.between(0.44, 0.52) : dice.between(0.3, 0.46);
  const bearing = isReal || dice.chance(0.3) ? dice.around(Math.PI) : -2.3 + dice.around(0.3);
  const isLampLow = isReal && (dice.chance(0.09) || hasLowLamp);
  const offset = isLampLow ? dice.between(0.6, 0.85) : dice.between(0.15, 0.65);
  const lamp: Point = [offset * Math.cos(bearing), offset * Math.sin(bearing)];
  const lightness = lightnessOf(ground);
  const darkest =
    isFlat && dice.chance(0.6) ? 0.01 : Math.min(0.33, 0.48 * lightness) * dice.between(0.1, 1) ** (isReal ? 1.2 : 2);
  const isGreyish = !isFlat && dice.chance(isReal ? 0.07 : 0.18);
  const white = isGreyish ? grey(dice.between(0.7, 0.85)) : dice.tinted(dice.pick(WHITES), 0.025);
  const hasEdge = form === 'book' || (!isReal && (dice.chance(isFlat ? 0.6 : 0.2) || lightness > 0.85));
  const glint = (at: Point) => ({
    at,
    radius: dice.scale(0.12, 0.5),
    strength: dice.between(0.3, 1),
    hardness: dice.between(0, 0.6),
  });
  const glints = [glint(lamp), ...range(5).map(() => glint([dice.around(0.5), dice.around(0.5)]))];
  const isGlass = !isFlat && dice.chance(0.1);
  if (isGlass) for (const each of glints) each.radius = Math.min(each.radius, dice.between(0.12, 0.28));
  // A real stone's rim catches the light if it is black, and is in shade if it is white.
  const rim =
    isReal && dice.chance(0.35)
      ? { width: dice.scale(0.06, 0.2), colour: grey(darkest + dice.between(0.08, 0.35)), isOnBlack: true }
      : undefined;
  const hasShadow = isReal || (form === 'program' && dice.chance(0.5));
  return {
    radius,
    halfHeight: isReal ? radius * dice.between(0.2, 0.52) : 0,
    isCounter: isReal && dice.chance(0.12),
    black: dice.tinted(shaded(dice.pick(BLACKS), darkest), dice.chance(0.2) ? 0.45 : 0.1),
    white: form === 'book' ? (lightness > 0.8 && dice.chance(0.8) ? ground : grey(1)) : white,
    opacity: form !== 'book' && dice.chance(isGlass ? 0.6 : 0.06) ? dice.between(0.72, 0.94) : 1,
    lamp,
    shading: isFlat ? 0 : isLampLow ? dice.between(0.2, 0.65) : dice.scale(0.08, isReal ? 0.38 : 0.55),
    sheen: isFlat ? 0 : dice.scale(0.03, isReal ? 0.45 : 0.65),
    glints: isFlat ? [] : glints.slice(0, isGlass ? dice.whole(3, 6) : dice.pick([0, 0, 1, 1, 1, 2])),
    shadow: hasShadow
      ? {
          strength: isLampLow ? dice.between(0.5, 0.85) : dice.between(0.1, 0.55),
          length: isLampLow ? dice.between(1, 2.6) : dice.scale(0.15, isReal ? 1.2 : 0.5),
          softness: dice.scale(isLampLow ? 0.25 : 0.1, 0.6),
        }
      : undefined,
    edge: hasEdge
      ? { width: dice.scale(0.05, 0.17), colour: grey(dice.pick([0, 0, 0.1, 0.35])), isOnBlack: dice.chance(0.7) }
      : rim,
    stripes: !isFlat && dice.chance(0.15) ? dice.between(0.04, 0.16) : 0,
  };
}

/** Makes the brush's unit circle the outline of a lens, or with no `halfHeight` a disc, that lies there. */
export function aimAt(brush: Brush, project: Project, at: Point, height: number, radius: number, halfHeight = 0): void {
  const middle = project(at, height);
  const axes = [
    project([at[0] + radius, at[1]], height),
    project([at[0], at[1] + radius], height),
    project(at, height + halfHeight),
  ].map((end) => minus(end, middle));
  const moment = (i: 0 | 1, j: 0 | 1) => axes.reduce((sum, axis) => sum + axis[i] * axis[j], 0);
  const [xx, xy, yy] = [moment(0, 0), moment(0, 1), moment(1, 1)];
  // The square root of the matrix of moments, which stretches and does not turn.
  const area = Math.sqrt(xx * yy - xy * xy);
  const norm = Math.sqrt(xx + yy + 2 * area);
  brush.transform((xx + area) / norm, xy / norm, xy / norm, (yy + area) / norm, ...middle);
}

export function paintStones(brush: Brush, project: Project, stones: Stone[], set: StoneSet, dice: Dice): void {
  const { radius, halfHeight, isCounter, shadow, lamp } = set;
  if (shadow) {
    const shade = glow(brush, [0, 0], 1 + shadow.softness / 2, 1 - shadow.softness, grey(0), shadow.strength);
    for (const { at } of stones) {
      brush.save();
      aimAt(brush, project, at, 0, radius);
      brush.rotate(Math.atan2(lamp[1], lamp[0]));
      brush.transform(Math.max(1, 0.7 + shadow.length / 4), 0, 0, 1, -shadow.length / 2, 0);
      disc(brush, [0, 0], 1 + shadow.softness / 2, shade);
      brush.restore();
    }
  }
  const [paintBlack, paintWhite] = [painterOf(brush, set, true, dice), painterOf(brush, set, false, dice)];
  const farToNear = stones.map((stone) => ({ stone, y: project(stone.at, 0)[1] })).sort((a, b) => a.y - b.y);
  for (const { stone } of farToNear) {
    const { at, isBlack, mark } = stone;
    if (isCounter) {
      brush.save();
      aimAt(brush, project, at, 0.3 * halfHeight, radius);
      disc(brush, [0, 0], 1, css(shaded(isBlack ? set.black : set.white, 0.7)));
      brush.restore();
    }
    brush.save();
    aimAt(brush, project, at, halfHeight * (isCounter ? 1.2 : 1), radius, isCounter ? 0 : halfHeight);
    (isBlack ? paintBlack : paintWhite)();
    mark?.(brush);
    brush.restore();
  }
}

function glow(brush: Brush, at: Point, radius: number, hardness: number, colour: Rgb, strength: number) {
  const gradient = brush.createRadialGradient(...at, 0, ...at, radius);
  gradient.addColorStop(0.85 * hardness, css(colour, strength));
  gradient.addColorStop(1, css(colour, 0));
  return gradient;
}

/** The gradients are made once for all stones of a colour. */
function painterOf(brush: Brush, set: StoneSet, isBlack: boolean, dice: Dice): () => void {
  const { lamp, edge, opacity, shading, sheen } = set;
  const isReal = set.halfHeight > 0;
  const bodies = (isReal ? [1, 0.96, 0.91] : [1]).map((gain) => {
    const colour = shaded(isBlack ? set.black : set.white, gain);
    if (!shading) return css(colour, opacity);
    const body = brush.createRadialGradient(...lamp, 0, 0, 0, 1);
    body.addColorStop(0, css(isBlack ? mixed(colour, grey(1), sheen * gain ** 4) : colour, opacity));
    body.addColorStop(0.6, css(isBlack ? mixed(colour, grey(1), sheen / 4) : shaded(colour, 1 - shading / 4), opacity));
    body.addColorStop(1, css(shaded(colour, 1 - shading), opacity));
    return body;
  });
  const glints = set.glints.map(({ at, radius, hardness, strength }) => ({
    at,
    radius,
    fill: glow(brush, at, radius, hardness, grey(1), strength * (radius > 0.3 ? 0.6 : 1)),
  }));
  return () => {
    disc(brush, [0, 0], edge ? 1 - edge.width / 2 : 1, dice.pick(bodies));
    if (edge && (edge.isOnBlack || !isBlack)) outline(brush, edge.width, css(edge.colour));
    if (set.stripes && !isBlack) paintStripes(brush, set.stripes, dice);
    for (const { at, radius, fill } of glints) disc(brush, at, radius, fill);
  };
}

function paintStripes(brush: Brush, strength: number, dice: Dice): void {
  const turn = dice.around(Math.PI);
  brush.beginPath();
  for (const angle of [0.7, 1.1, 1.5, 1.9, 2.3]) {
    brush.moveTo(0.92 * Math.cos(turn + angle), 0.92 * Math.sin(turn + angle));
    brush.lineTo(0.92 * Math.cos(turn - angle), 0.92 * Math.sin(turn - angle));
  }
  outline(brush, 0.12, css([0.3, 0.27, 0.2], strength));
}
