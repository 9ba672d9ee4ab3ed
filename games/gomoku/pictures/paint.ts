import type { SKRSContext2D } from '@napi-rs/canvas';
import { clamp, type Point } from '../../../contracts/messages/geometry.ts';
import type { Rgb } from '../../../lib/specimens/dice.ts';
import { type Face, fontOf } from '../../../lib/specimens/fonts.ts';

export type Pen = SKRSContext2D;

const FONT_PX = 40;

export const css = (colour: Rgb, opacity = 1): string =>
  `rgba(${colour.map((level) => Math.round(255 * clamp(level, 0, 1))).join(',')},${clamp(opacity, 0, 1).toFixed(3)})`;

export const mixed = (from: Rgb, to: Rgb, share: number): Rgb =>
  from.map((level, i) => level + (to[i]! - level) * share) as Rgb;

export const dimmed = (colour: Rgb, gain: number): Rgb => colour.map((level) => level * gain) as Rgb;

export const lightnessOf = ([red, green, blue]: Rgb): number => 0.3 * red + 0.59 * green + 0.11 * blue;

export function disc(pen: Pen, [x, y]: Point, radius: number, fill?: Pen['fillStyle']): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  if (!fill) return;
  pen.fillStyle = fill;
  pen.fill();
}

export function polygon(pen: Pen, corners: Point[]): void {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.closePath();
}

export function outline(pen: Pen, width: number, colour: string): void {
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

/** Centred, in the pen's own units, and squeezed to `room` if it is wider. */
export function write(pen: Pen, text: string, [x, y]: Point, face: Face, height: number, room = 100): void {
  const scale = height / FONT_PX;
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  pen.font = fontOf(face, FONT_PX);
  pen.textAlign = 'center';
  pen.fillText(text, 0, 0.36 * FONT_PX, room / scale);
  pen.restore();
}
