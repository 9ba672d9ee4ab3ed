import type { Point } from '../../../contracts/messages/geometry.ts';
import { MARKER_COLOURS, type MarkerColour } from '../../../contracts/rig/camera-model.ts';
import type { Picture } from '../picture.ts';

export interface Blob {
  colour: MarkerColour;
  /** Of its bounding box, which a highlight inside it does not shift. */
  centre: Point;
  radiusPx: number;
}

const MIN_RADIUS_PX = 3;
const MAX_SHARE_OF_PICTURE = 0.25;
const MIN_CHROMA = 22;

/** 0 for none, or else one more than the colour's index. Ratios, so that shade does not change the answer. */
function colourOf(r: number, g: number, b: number): number {
  if (r > g && r > b) {
    const lead = r - Math.max(g, b);
    // Orange and wood have far more green than blue.
    return lead > MIN_CHROMA && lead > 0.3 * r && g - b < 0.3 * (r - b) ? 1 : 0;
  }
  if (b > g) return b - r > MIN_CHROMA && b - r > 0.35 * b && b - g > 0.12 * b ? 2 : 0;
  return g - r > MIN_CHROMA && g - r > 0.3 * g && g - b > 0.1 * g ? 3 : 0;
}

/** Patches of a marker's colour that are about as wide as they are high. */
export function findBlobs({ rgb, width, height }: Picture): Blob[] {
  const colours = new Uint8Array(width * height);
  for (let pixel = 0, at = 0; pixel < colours.length; pixel++, at += 3) {
    colours[pixel] = colourOf(rgb[at]!, rgb[at + 1]!, rgb[at + 2]!);
  }
  const blobs: Blob[] = [];
  for (let seed = 0; seed < colours.length; seed++) {
    if (colours[seed] === 0) continue;
    const colour = MARKER_COLOURS[colours[seed]! - 1]!;
    const { left, top, right, bottom, area } = erase(colours, width, seed);
    const [across, down] = [right + 1 - left, bottom + 1 - top];
    const radiusPx = Math.max(across, down) / 2;
    const isCompact = Math.min(across, down) > radiusPx && area > 0.3 * across * down;
    if (!isCompact || radiusPx < MIN_RADIUS_PX || 2 * radiusPx > MAX_SHARE_OF_PICTURE * Math.max(width, height))
      continue;
    blobs.push({ colour, centre: [left + across / 2, top + down / 2], radiusPx });
  }
  return blobs;
}

/** Clears the patch that holds `seed`, and measures it. */
function erase(colours: Uint8Array, width: number, seed: number) {
  const colour = colours[seed];
  const patch = { left: Infinity, top: Infinity, right: 0, bottom: 0, area: 0 };
  const open = [seed];
  for (let pixel = open.pop(); pixel !== undefined; pixel = open.pop()) {
    if (colours[pixel] !== colour) continue;
    colours[pixel] = 0;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    patch.area++;
    patch.left = Math.min(patch.left, x);
    patch.right = Math.max(patch.right, x);
    patch.top = Math.min(patch.top, y);
    patch.bottom = Math.max(patch.bottom, y);
    open.push(pixel - width, pixel + width);
    if (x > 0) open.push(pixel - 1);
    if (x < width - 1) open.push(pixel + 1);
  }
  return patch;
}
