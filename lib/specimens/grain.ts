import { type Canvas, createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import { clamp } from '../../contracts/messages/geometry.ts';
import { type Dice, noise } from './dice.ts';

export type Grain = 'wood' | 'bamboo' | 'cloth' | 'mottled';

const TEXTURE_PX = 384;
const VARIANTS = 5;

/** How much lighter or darker a material is at a pixel, from about -1 to 1. */
const GRAINS: Record<Grain, (x: number, y: number, variant: number) => number> = {
  wood(x, y, variant) {
    const ring = x + variant ** 2 * 3 * noise(x / 90 + 9 * variant, y / 170);
    return 0.6 * noise(ring / 1.6, y / 70) + 0.5 * noise(ring / 6, y / 200 + variant) + 0.4 * noise(ring / 40, variant);
  },
  bamboo(x, y, variant) {
    const strip = Math.floor(x / (9 + 4 * variant));
    const knot = Math.max(0, noise(7 * strip, y / 5) - 0.7);
    return 0.7 * noise(3 * strip, variant) + 0.4 * noise(x / 1.3, y / 50) - 3 * knot;
  },
  cloth: (x, y, variant) => 0.5 * (noise(x, y / (3 + 3 * variant)) + noise(x / (3 + 3 * variant), y)),
  mottled: (x, y, variant) => 0.5 * noise(x / (1 + variant), y / (1 + variant)) + 0.4 * noise(x / 45 + variant, y / 45),
};

const textures = new Map<string, Canvas>();

function textureOf(material: Grain, variant: number): Canvas {
  const known = textures.get(material + variant);
  if (known) return known;
  const canvas = createCanvas(TEXTURE_PX, TEXTURE_PX);
  const pen = canvas.getContext('2d');
  const image = pen.createImageData(TEXTURE_PX, TEXTURE_PX);
  const { data } = image;
  for (let at = 0; at < TEXTURE_PX ** 2; at++) {
    const level = GRAINS[material](at % TEXTURE_PX, Math.floor(at / TEXTURE_PX), variant);
    data.set(level > 0 ? [255, 240, 210, 150 * level] : [50, 25, 5, clamp(-255 * level, 0, 255)], 4 * at);
  }
  pen.putImageData(image, 0, 0);
  textures.set(material + variant, canvas);
  return canvas;
}

/** Lays a veil of light and dark over whatever colour the rectangle has. */
export function paintGrain(
  pen: SKRSContext2D,
  dice: Dice,
  grain: Grain,
  opacity: number,
  [left, top, width, height]: [number, number, number, number],
): void {
  const part = TEXTURE_PX * dice.between(0.45, 1);
  const [x, y] = [dice.between(0, TEXTURE_PX - part), dice.between(0, TEXTURE_PX - part)];
  pen.save();
  pen.transform(width, 0, 0, height, left, top);
  if (dice.chance(0.5)) pen.transform(0, 1, 1, 0, 0, 0);
  pen.globalAlpha = opacity;
  pen.drawImage(textureOf(grain, dice.whole(0, VARIANTS - 1)), x, y, part, part, 0, 0, 1, 1);
  pen.restore();
}
