import { centroid, fitHomography, isInside, mapQuad, type Point, rounded } from '../../../contracts/geometry.ts';
import type { Change, Comparison, Rgb } from '../../../contracts/surroundings.ts';
import type { Picture } from '../picture.ts';
import { contrast, medianColour } from '../pixels.ts';
import { exposedLike, patchesOf, pixelColour, pointOf } from './thumbnail.ts';

/** About two fingertips. */
const MIN_AREA_MM2 = 450;
const MIN_THICKNESS_MM = 8;
const MAX_TINT_OF_SHADOW = 0.11;
const MAX_DEPTH_OF_SHADOW = 0.75;

type Clear = Omit<NonNullable<Comparison['clear']>, 'frame'>;

/** Redder than wood, and duller than plastic. Skins differ far more in brightness than in hue. */
function isSkin([red, green, blue]: Rgb): boolean {
  const chroma = red - Math.min(green, blue);
  const hueDeg = (60 * (green - blue)) / chroma;
  return red > 40 && chroma > 0.15 * red && chroma < 0.72 * red && hueDeg > -12 && hueDeg < 32;
}

function isAlike(a: Rgb, b: Rgb): boolean {
  const { tint, brightness } = contrast(a, b);
  return tint < MAX_TINT_OF_SHADOW && brightness < MAX_DEPTH_OF_SHADOW;
}

/** The largest patch of skin that was not there in the clear picture. The machine may stand anywhere in either. */
export function findHand(now: Picture, clear: Picture, { pxPerMm, table, harmless }: Clear): Change['hand'] {
  const then = table ? slidTo(now, clear, table) : clear;
  const expected = exposedLike(then, now);
  const mask = new Uint8Array(now.width * now.height).map((_, pixel) => {
    const colour = pixelColour(now, pixel);
    return Number(isSkin(colour) && !isAlike(colour, pixelColour(expected, pixel)));
  });
  const scale = pxPerMm * now.scale;
  const colourOf = (patch: number[]) => medianColour(patch.map((pixel) => pixelColour(now, pixel)));
  const [hand] = patchesOf(mask, now.width, MIN_THICKNESS_MM * scale)
    .filter((patch) => patch.length > MIN_AREA_MM2 * scale ** 2)
    .filter((patch) => outlineStrength(now, patch) > outlineStrength(expected, patch) * 0.5)
    .filter((patch) => !harmless.some((colour) => isAlike(colour, colourOf(patch))))
    .sort((a, b) => b.length - a.length);
  if (!hand) return undefined;
  const at = centroid(hand.map((pixel) => pointOf(now, pixel))).map((px) => rounded(px / now.scale, 0)) as Point;
  return { at, colour: colourOf(hand) };
}

/** What has come has its outline in the new picture; wood that the head has uncovered has it in the old one. */
function outlineStrength(picture: Picture, patch: number[]): number {
  const { width, height } = picture;
  const inside = new Set(patch);
  let strength = 0;
  for (const pixel of patch) {
    const [x, y] = pointOf(picture, pixel);
    if (Math.min(x, y, width - x, height - y) < 3) continue;
    for (const step of [1, -1, width, -width].filter((step) => !inside.has(pixel + step))) {
      const { tint, brightness } = contrast(pixelColour(picture, pixel - step), pixelColour(picture, pixel + 3 * step));
      strength += Math.min(tint + brightness, 0.3);
    }
  }
  return strength;
}

/** The clear picture with its table where it is now. What was not in view then is taken to be as it is now. */
function slidTo(now: Picture, clear: Picture, table: NonNullable<Clear['table']>): Picture {
  const { width, height, scale } = now;
  const [from, to] = [table.then, table.now].map((quad) => mapQuad(quad, ([x, y]) => [x * scale, y * scale]));
  const back = fitHomography(to!, from!);
  const rgb = Buffer.from(now.rgb);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const point = pointOf(now, pixel);
    const isOnTable = isInside(point, to!);
    const [x, y] = (isOnTable ? back(point) : point).map(Math.floor) as Point;
    const wasSeen = isOnTable ? x >= 0 && y >= 0 && x < width && y < height : !isInside(point, from!);
    if (wasSeen) rgb.set(pixelColour(clear, y * width + x), 3 * pixel);
  }
  return { ...now, rgb };
}
