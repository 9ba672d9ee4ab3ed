import { clamp } from '../../contracts/messages/geometry.ts';
import type { Dice, Rgb } from './dice.ts';

export const css = (colour: Rgb, opacity = 1): string =>
  `rgba(${colour.map((level) => Math.round(255 * clamp(level, 0, 1))).join(',')},${clamp(opacity, 0, 1).toFixed(3)})`;

export const mixed = (from: Rgb, to: Rgb, share: number): Rgb =>
  from.map((level, i) => level + (to[i]! - level) * share) as Rgb;

export const shaded = (colour: Rgb, gain: number): Rgb => colour.map((level) => level * gain) as Rgb;

export const lightnessOf = ([red, green, blue]: Rgb): number => 0.3 * red + 0.59 * green + 0.11 * blue;

/** A pure hue, at full strength. */
export function anyHue(dice: Dice): Rgb {
  const turn = dice.between(0, 2 * Math.PI);
  return [0, 1, 2].map((at) => clamp(0.5 + Math.cos(turn - (at * 2 * Math.PI) / 3), 0, 1)) as Rgb;
}

/** A little less pure than `anyHue`, as paints and inks are. */
export function vivid(dice: Dice): Rgb {
  const hue = dice.around(Math.PI);
  return [0, 1, 2].map((third) => 0.5 + 0.48 * Math.cos(hue + (third * 2 * Math.PI) / 3)) as Rgb;
}
