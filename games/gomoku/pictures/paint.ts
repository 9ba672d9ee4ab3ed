import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Brush } from '../../../lib/specimens/brush.ts';
import { type Face, fontOf } from '../../../lib/specimens/fonts.ts';

const FONT_PX = 40;

/** Leaves its path to be outlined. */
export function disc(brush: Brush, [x, y]: Point, radius: number, fill?: Brush['fillStyle']): void {
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
  if (!fill) return;
  brush.fillStyle = fill;
  brush.fill();
}

export function trace(brush: Brush, corners: Point[]): void {
  brush.beginPath();
  for (const [x, y] of corners) brush.lineTo(x, y);
  brush.closePath();
}

export function outline(brush: Brush, width: number, colour: string): void {
  brush.lineWidth = width;
  brush.strokeStyle = colour;
  brush.stroke();
}

/** Centred, in the brush's own units, and squeezed to `room` if it is wider. */
export function write(brush: Brush, text: string, [x, y]: Point, face: Face, height: number, room = 100): void {
  const scale = height / FONT_PX;
  brush.save();
  brush.transform(scale, 0, 0, scale, x, y);
  brush.font = fontOf(face, FONT_PX);
  brush.textAlign = 'center';
  brush.fillText(text, 0, 0.36 * FONT_PX, room / scale);
  brush.restore();
}
