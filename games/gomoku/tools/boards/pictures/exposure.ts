import sharp from 'sharp';
import type { Point } from '../../../../../contracts/messages/geometry.ts';
import type { Canvas } from './canvas.ts';
import { type Dice, grey, noise, smoothStep } from './dice.ts';

/** Uneven light, a lamp's reflection in the varnish, and patches of sun, around that place. */
export function paintLight(canvas: Canvas, [u0, v0]: Point, reach: number, dice: Dice): void {
  const [unevenness, fineness, shift] = [dice.scale(0.04, 0.55), dice.scale(0.05, 0.25), dice.around(60)];
  const sun = dice.chance(0.18) ? dice.between(0.25, 1.3) : 0;
  const [sunFineness, sunEdge] = [dice.scale(0.2, 0.8), dice.scale(2, 15)];
  canvas.everywhere(({ at, u, v }) => {
    const sunlit = sun && smoothStep((noise(u * sunFineness - shift, v * sunFineness) - 0.4) * sunEdge);
    canvas.light(at, (1 + unevenness * noise(u * fineness + shift, v * fineness - shift)) * (1 + sun * sunlit));
  });
  if (!dice.chance(0.3)) return;
  const [glareU, glareV] = [u0 + dice.around(reach), v0 + dice.around(reach)];
  const [radius, strength, colour] = [dice.scale(0.8, 7), dice.between(0.2, 0.8), dice.tinted(grey(1), 0.05)];
  canvas.near([glareU, glareV], radius, 0, ({ at, u, v }) => {
    const away = Math.sqrt((u - glareU) ** 2 + (v - glareV) ** 2) / radius;
    canvas.blend(at, colour, strength * smoothStep(1 - away));
  });
}

/** What a cheap camera makes of the light: a cast, a tone curve, noise, blur or sharpening, and JPEG. */
export function photograph({ rgb, width, height }: Canvas, dice: Dice): Promise<Buffer> {
  const exposure = dice.chance(0.25) ? dice.scale(0.25, 0.8) : dice.between(0.75, 1.15);
  const [warmth, green] = [dice.around(dice.chance(0.4) ? 0.35 : 0.1), dice.around(0.08)];
  const gains = [1 + warmth / 2, 1 + green, 1 - warmth].map((gain) => gain * exposure);
  const [gamma, saturation, veil] = [dice.scale(0.8, 1.45), dice.between(0.6, 1.4), dice.between(-0.04, 0.06)];
  const steps = 1024;
  const tones = Float32Array.from({ length: steps + 1 }, (_, i) => 255 * (veil + (1 - veil) * (i / steps) ** gamma));
  const [grain, castDrift, shift] = [dice.scale(1, 9), dice.between(0, 0.12), dice.around(1)];
  const bytes = new Uint8ClampedArray(rgb.length);
  for (let at = 0; at < rgb.length; at += 3) {
    const mean = (rgb[at]! + rgb[at + 1]! + rgb[at + 2]!) / 3;
    const speckle = grain * (dice.next() * 2 - 1);
    const drift = castDrift * (((at / 3) % width) / width - 0.5) * shift * 2;
    for (let i = 0; i < 3; i++) {
      const value = (mean + (rgb[at + i]! - mean) * saturation) * gains[i]! * (1 + drift * (i - 1));
      bytes[at + i] = tones[Math.min(Math.max(value * steps, 0), steps) | 0]! + speckle;
    }
  }
  const image = sharp(bytes, { raw: { width, height, channels: 3 } });
  const edge = dice.chance(0.3) ? -dice.between(0.02, 0.12) : dice.between(0, 0.25);
  const weights = [edge, 1 - 2 * edge, edge];
  image.convolve({ width: 3, height: 3, scale: 1, kernel: weights.flatMap((a) => weights.map((b) => a * b)) });
  return image.jpeg({ quality: dice.whole(45, 95), optimiseCoding: false }).toBuffer();
}
