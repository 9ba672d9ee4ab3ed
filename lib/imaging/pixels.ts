import type { Point } from '../../contracts/messages/geometry.ts';
import type { Rgb } from '../../contracts/pictures/surroundings.ts';
import { median } from '../geometry/statistics.ts';
import type { Picture } from './picture.ts';

export type Pixels = Pick<Picture, 'rgb' | 'width' | 'height'>;

/** Keeps the ratios of nearly black pixels from being noise. */
const PEDESTAL = 24;

export const brightness = ([r, g, b]: Rgb): number => 0.299 * r + 0.587 * g + 0.114 * b;

/** NaN outside the picture. A pixel's own colour lies at its middle. */
export function colourAt({ rgb, width, height }: Pixels, [x, y]: Point): Rgb {
  const [column, row] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
  if (column < 0 || row < 0 || column >= width - 1 || row >= height - 1) return [NaN, NaN, NaN];
  const [across, down] = [x - 0.5 - column, y - 0.5 - row];
  const blend = (at: number) => rgb[at]! * (1 - across) + rgb[at + 3]! * across;
  const first = (row * width + column) * 3;
  return [first, first + 1, first + 2].map((at) => blend(at) * (1 - down) + blend(at + 3 * width) * down) as Rgb;
}

export const medianColour = (colours: Rgb[]): Rgb =>
  [0, 1, 2].map((at) => median(colours.map((colour) => colour[at]!))) as Rgb;

/** How two colours differ, as logarithms of ratios. A shadow changes the brightness, and hardly the tint. */
export function contrast(a: Rgb, b: Rgb): { brightness: number; tint: number } {
  const ratio = (channel: 0 | 1 | 2) => Math.log((a[channel] + PEDESTAL) / (b[channel] + PEDESTAL));
  const [red, green, blue] = [ratio(0), ratio(1), ratio(2)];
  return {
    brightness: Math.abs(red + green + blue) / 3,
    tint: Math.max(red, green, blue) - Math.min(red, green, blue),
  };
}
