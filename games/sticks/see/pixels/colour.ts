export type Colour = [number, number, number];

/** Keeps noise in dark colours from counting as a difference. */
const DARK_FLOOR = 45;

export const levelOf = (colour: Colour): number => (colour[0] + colour[1] + colour[2]) / 3;

/** A level below this is that of a black stick, or of a deep shadow. */
export const DARK = 50;

/** How much of the light on `lit` best gives this colour. */
export const shadeOf = (r: number, g: number, b: number, litR: number, litG: number, litB: number): number =>
  (r * litR + g * litG + b * litB + 1) / (litR * litR + litG * litG + litB * litB + 1);

/** How far a colour is from `lit` in that shade, roughly in radians. */
export function tintOf(r: number, g: number, b: number, litR: number, litG: number, litB: number, shade: number) {
  const dr = r - shade * litR;
  const dg = g - shade * litG;
  const db = b - shade * litB;
  return Math.sqrt((dr * dr + dg * dg + db * db) / (r * r + g * g + b * b + DARK_FLOOR ** 2));
}

/** How far `seen` is from being `lit`, in full light or in a shadow. */
export function unlikeness(seen: Colour, lit: Colour): number {
  const shade = Math.min(1.15, Math.max(0.45, shadeOf(seen[0], seen[1], seen[2], lit[0], lit[1], lit[2])));
  return tintOf(seen[0], seen[1], seen[2], lit[0], lit[1], lit[2], shade);
}

export const hexOf = (colour: Colour): string =>
  `#${colour.map((level) => Math.round(level).toString(16).padStart(2, '0')).join('')}`;
