// Shapes on paper, in millimetres, with Y running up as it does on the table.
import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { PlayArea as Area } from '../../../../contracts/rig/rig.ts';

export type { Area };
export type Ink = readonly [red: number, green: number, blue: number];

export type Shape =
  | { type: 'box'; area: Area; ink: Ink }
  | { type: 'disc'; centre: Point; diameterMm: number; ink: Ink }
  /** ASCII, from the left end of its baseline. */
  | { type: 'text'; text: string; at: Point; sizeMm: number; ink: Ink }
  /** What `area` holds of other shapes, moved by `shift`. */
  | { type: 'window'; area: Area; shift: Point; shapes: Shape[] };

export interface Page {
  sizeMm: Point;
  shapes: Shape[];
}

export const BLACK: Ink = [0, 0, 0];

export const areaAround = ([x, y]: Point, widthMm: number, heightMm = widthMm): Area => ({
  xMm: [x - widthMm / 2, x + widthMm / 2],
  yMm: [y - heightMm / 2, y + heightMm / 2],
});

export const bar = (centre: Point, widthMm: number, heightMm: number, ink: Ink): Shape => ({
  type: 'box',
  area: areaAround(centre, widthMm, heightMm),
  ink,
});

export const cross = (centre: Point, spanMm: number, ink: Ink): Shape[] => [
  bar(centre, spanMm, 0.25, ink),
  bar(centre, 0.25, spanMm, ink),
];

export const numbers = (...values: number[]): string => values.map((value) => Number(value.toFixed(5))).join(' ');
