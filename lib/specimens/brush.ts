import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Point } from '../../contracts/messages/geometry.ts';
import type { Dice } from './dice.ts';

export type Brush = SKRSContext2D;

export const along = ([x, y]: Point, angle: number, length: number): Point => [
  x + Math.cos(angle) * length,
  y + Math.sin(angle) * length,
];

function trace(brush: Brush, points: readonly Point[]): void {
  brush.beginPath();
  for (const [x, y] of points) brush.lineTo(x, y);
}

export function polygon(brush: Brush, points: readonly Point[], colour: string): void {
  trace(brush, points);
  brush.fillStyle = colour;
  brush.fill();
}

export function line(
  brush: Brush,
  points: readonly Point[],
  width: number,
  colour: string,
  cap: Brush['lineCap'] = 'round',
): void {
  trace(brush, points);
  Object.assign(brush, { lineWidth: width, strokeStyle: colour, lineCap: cap });
  brush.lineJoin = cap === 'round' ? 'round' : 'miter';
  brush.stroke();
}

export function disc(brush: Brush, [x, y]: Point, radius: number, colour: string): void {
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
  brush.fillStyle = colour;
  brush.fill();
}

export function ring(brush: Brush, [x, y]: Point, radius: number, width: number, colour: string): void {
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(brush, { lineWidth: width, strokeStyle: colour });
  brush.stroke();
}

/** A rectangle with round corners. */
export function slab(brush: Brush, [x, y]: Point, [width, height]: Point, radius: number, colour: string): void {
  brush.beginPath();
  brush.roundRect(x, y, width, height, radius);
  brush.fillStyle = colour;
  brush.fill();
}

/** A path that bends as a cable does. */
export function wandering(dice: Dice, from: Point, angle: number, length: number): Point[] {
  const points = [from];
  let bend = dice.pick([-1, 1]) * dice.between(0.04, 0.16);
  for (let step = 0; step < 24; step++) {
    points.push(along(points.at(-1)!, angle, length / 24));
    angle += bend += dice.around(0.05);
  }
  return points;
}

const LETTERS = [...'eeeettaaooiinnsshhrrdlcumwfgypbvk'];

export function anyWord(dice: Dice): string {
  const word = Array.from({ length: dice.whole(2, 8) }, () => dice.pick(LETTERS)).join('');
  return dice.chance(0.2) ? word[0]!.toUpperCase() + word.slice(1) : word;
}

export const anyWords = (dice: Dice, count: number): string =>
  Array.from({ length: count }, () => anyWord(dice)).join(' ');
