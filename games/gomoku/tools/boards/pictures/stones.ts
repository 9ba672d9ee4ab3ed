import type { Point } from '../../../../../contracts/messages/geometry.ts';
import { dot, unit } from '../../../../../lib/geometry/vectors.ts';
import type { Vector } from './camera.ts';
import { type Canvas, coverage } from './canvas.ts';
import { type Dice, grey, type Rgb, smoothStep } from './dice.ts';

export interface PlacedStone {
  place: Point;
  isBlack: boolean;
}

/** One set of stones under one lamp. */
export interface StoneStyle {
  radius: number;
  halfHeight: number;
  /** 1 for a lens, and less for a flat counter. */
  roundness: number;
  black: Rgb;
  white: Rgb;
  lamp: Vector;
  /** The share of the light that comes from the lamp, and casts shadows. */
  direct: number;
  softness: number;
  shine: number;
  polish: number;
  /** How much of the room a stone mirrors. */
  sheen: number;
}

export function stoneStyle(inSquares: boolean, dice: Dice): StoneStyle {
  const radius = dice.chance(0.7) && !inSquares ? dice.between(0.43, 0.53) : dice.between(0.32, 0.47);
  const [bearing, elevation] = [dice.around(Math.PI), dice.between(0.3, 1.5)];
  return {
    radius,
    halfHeight: radius * dice.between(0.22, 0.48),
    roundness: dice.chance(0.2) ? dice.between(0, 0.5) : dice.between(0.8, 1.5),
    black: dice.tinted(grey(dice.scale(0.03, 0.3)), 0.25),
    white: dice.tinted(
      dice.pick<Rgb>([grey(0.95), grey(0.9), [0.92, 0.88, 0.75], [0.8, 0.88, 0.9], [0.76, 0.73, 0.62]]),
      0.04,
    ),
    lamp: [Math.cos(bearing) * Math.cos(elevation), Math.sin(bearing) * Math.cos(elevation), Math.sin(elevation)],
    direct: dice.scale(0.15, 0.85),
    softness: dice.scale(0.08, 0.5),
    shine: dice.scale(0.08, 1),
    polish: dice.scale(8, 200),
    sheen: dice.scale(0.02, 0.3),
  };
}

export function paintStones(canvas: Canvas, stones: PlacedStone[], style: StoneStyle, dice: Dice): void {
  const [eyeU, eyeV] = canvas.camera.position;
  const range = ({ place: [u, v] }: PlacedStone) => Math.hypot(u - eyeU, v - eyeV);
  for (const { place } of stones) paintShadow(canvas, place, style);
  for (const { place, isBlack } of stones.toSorted((a, b) => range(b) - range(a))) {
    const gain = dice.between(0.93, 1.04);
    paintStone(canvas, place, (isBlack ? style.black : style.white).map((value) => value * gain) as Rgb, style);
  }
}

function paintShadow(canvas: Canvas, [u0, v0]: Point, { radius, halfHeight, lamp, direct, softness }: StoneStyle) {
  const [du, dv] = [(-lamp[0] / lamp[2]) * halfHeight * 1.2, (-lamp[1] / lamp[2]) * halfHeight * 1.2];
  canvas.near([u0 + du, v0 + dv], radius + softness / 2, 0, ({ at, u, v }) => {
    const away = Math.sqrt((u - u0 - du) ** 2 + (v - v0 - dv) ** 2);
    canvas.light(at, 1 - direct * smoothStep((radius - away) / softness + 0.5));
  });
}

/** Each pixel's ray meets an ellipsoid, in coordinates that make it the unit sphere. */
function paintStone(canvas: Canvas, [u0, v0]: Point, colour: Rgb, style: StoneStyle): void {
  const { radius, halfHeight, roundness, lamp, direct, shine, polish, sheen } = style;
  const [eyeU, eyeV, eyeHeight] = canvas.camera.position;
  const toEye = unit([eyeU - u0, eyeV - v0, eyeHeight]);
  const ray = unit([toEye[0] / radius, toEye[1] / radius, toEye[2] / halfHeight]);
  const halfway = unit([toEye[0] + lamp[0], toEye[1] + lamp[1], toEye[2] + lamp[2]]);
  const slope = (roundness * halfHeight) / radius;
  const normal: Vector = [0, 0, 0];
  const lit: Rgb = [0, 0, 0];
  canvas.near([u0, v0], radius * 1.25, halfHeight, ({ at, u, v, spanU, spanV }) => {
    const x = (u - u0) / radius;
    const y = (v - v0) / radius;
    const nearest = ray[2] - x * ray[0] - y * ray[1];
    const missSquared = Math.max(x * x + y * y + 1 - nearest * nearest, 0);
    const share = coverage((1 - Math.sqrt(missSquared)) * radius, (spanU + spanV) / 2);
    if (share <= 0) return;
    const hit = nearest + Math.sqrt(Math.max(1 - missSquared, 0));
    normal[0] = (x + hit * ray[0]) * slope;
    normal[1] = (y + hit * ray[1]) * slope;
    normal[2] = hit * ray[2] - 1 + 0.02;
    const length = Math.sqrt(dot(normal, normal));
    const diffuse =
      (1 - direct) * (0.75 + (0.25 * normal[2]) / length) +
      (direct * Math.max(dot(normal, lamp), 0)) / length / (0.3 + 0.7 * lamp[2]);
    const glint = shine * Math.max(dot(normal, halfway) / length, 0) ** polish;
    const mirrored = glint + sheen * (1 - Math.abs(dot(normal, toEye)) / length);
    for (let i = 0; i < 3; i++) lit[i] = colour[i]! * diffuse + mirrored * (1.1 - colour[i]!);
    canvas.blend(at, lit, share);
  });
}
