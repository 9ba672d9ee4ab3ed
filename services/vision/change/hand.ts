import { fitHomography, isInside, mapQuad, scaledQuad } from '../../../contracts/messages/geometry.ts';
import type { Change, Comparison, Rgb } from '../../../contracts/pictures/surroundings.ts';
import type { Picture } from '../../../lib/imaging/picture.ts';
import { contrast, medianColour } from '../../../lib/imaging/pixels.ts';
import { slidTo, whereTableIs } from './sliding.ts';
import { exposedLike, middleOf, patchesOf, pixelColour, pointOf } from './thumbnail.ts';

/** About two fingertips. */
const MIN_AREA_MM2 = 450;
const MIN_THICKNESS_MM = 8;
const MAX_TINT_OF_SHADOW = 0.11;
const MAX_DEPTH_OF_SHADOW = 0.75;
const ON_SCREEN = 0.9;
/** In levels. JPEG's rounding turns the hue of a dull, dark colour by degrees, which made a warm grey pass for skin. */
const COLOUR_ROUNDING = 1.5;

type Clear = Omit<NonNullable<Comparison['clear']>, 'frame'>;

/** Redder than wood, and duller than plastic. Skins differ far more in brightness than in hue. */
export function isSkin([red, green, blue]: Rgb): boolean {
  const chroma = red - Math.min(green, blue);
  const hueDeg = (60 * (green - blue)) / chroma;
  return (
    red > 40 &&
    chroma > 0.15 * red &&
    chroma < 0.72 * red &&
    hueDeg > -12 &&
    hueDeg + (60 * COLOUR_ROUNDING) / chroma < 32
  );
}

function isAlike(a: Rgb, b: Rgb): boolean {
  const { tint, brightness } = contrast(a, b);
  return tint < MAX_TINT_OF_SHADOW && brightness < MAX_DEPTH_OF_SHADOW;
}

/** The largest patch of skin that was not there in the clear picture. The machine may stand anywhere in either. */
export function findHand(now: Picture, clear: Picture, { pxPerMm, table, harmless, screen }: Clear): Change['hand'] {
  const slide = table && whereTableIs(now, clear, table);
  const then = slide ? slidTo(now, clear, slide) : clear;
  const screenThen = screen && scaledQuad(screen, now.scale);
  const screenNow = screenThen && slide ? mapQuad(screenThen, fitHomography(slide.then, slide.now)) : screenThen;
  // A hand comes from outside, so what lies wholly on the screen is drawn there.
  const isDrawn = (patch: number[]) =>
    !!screenNow && patch.filter((pixel) => isInside(pointOf(now, pixel), screenNow)).length > ON_SCREEN * patch.length;
  const expected = exposedLike(then, now);
  const mask = new Uint8Array(now.width * now.height).map((_, pixel) => {
    const colour = pixelColour(now, pixel);
    return Number(isSkin(colour) && !isAlike(colour, pixelColour(expected, pixel)));
  });
  const scale = pxPerMm * now.scale;
  const colourOf = (patch: number[]) => medianColour(patch.map((pixel) => pixelColour(now, pixel)));
  const [hand] = patchesOf(mask, now.width, MIN_THICKNESS_MM * scale)
    .filter((patch) => patch.length > MIN_AREA_MM2 * scale ** 2 && !isDrawn(patch))
    .filter((patch) => outlineStrength(now, patch) > outlineStrength(expected, patch) * 0.5)
    .filter((patch) => !harmless.some((colour) => isAlike(colour, colourOf(patch))))
    .sort((a, b) => b.length - a.length);
  return hand && { at: middleOf(now, hand), colour: colourOf(hand) };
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
