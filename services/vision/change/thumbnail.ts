import { centroid, type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { Rgb } from '../../../contracts/pictures/surroundings.ts';
import { median } from '../../../lib/geometry/statistics.ts';
import { cv } from '../../../lib/imaging/opencv.ts';
import { decodePicture, type Picture } from '../../../lib/imaging/picture.ts';

/** Small enough to average the sensor's noise away, and large enough to show a finger. */
const SIDE_PX = 240;

export const thumbnailOf = (bytes: Buffer): Promise<Picture> => decodePicture(bytes, SIDE_PX);

export const pixelColour = ({ rgb }: Picture, pixel: number): Rgb => [
  rgb[3 * pixel]!,
  rgb[3 * pixel + 1]!,
  rgb[3 * pixel + 2]!,
];

export const difference = (a: Rgb, b: Rgb): number =>
  Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]);

export const pointOf = ({ width }: Picture, pixel: number): Point => [
  (pixel % width) + 0.5,
  Math.floor(pixel / width) + 0.5,
];

/** In the pixels of the full picture. */
export const middleOf = (picture: Picture, pixels: number[]): Point =>
  centroid(pixels.map((pixel) => pointOf(picture, pixel))).map((px) => rounded(px / picture.scale, 0)) as Point;

/** `then` as it would look with the exposure and white balance of `now`. */
export function exposedLike(then: Picture, now: Picture): Picture {
  const gains = [0, 1, 2].map((channel) => {
    const ratios: number[] = [];
    for (let at = channel; at < then.rgb.length; at += 3 * 31) ratios.push((now.rgb[at]! + 1) / (then.rgb[at]! + 1));
    return median(ratios);
  });
  const exposed = new Uint8ClampedArray(then.rgb.length);
  for (let at = 0; at < exposed.length; at++) exposed[at] = then.rgb[at]! * gains[at % 3]!;
  return { ...then, rgb: Buffer.from(exposed.buffer) };
}

/** The pixels of each connected patch that is left once everything thinner than `thicknessPx` is wiped away. */
export function patchesOf(mask: Uint8Array, width: number, thicknessPx: number): number[][] {
  const side = Math.max(1, Math.round(thicknessPx));
  const kernel = cv.getStructuringElement(cv.MORPH_RECT, new cv.Size(side, side));
  const { labels } = new cv.Mat(Buffer.from(mask), mask.length / width, width, cv.CV_8UC1)
    .medianBlur(5)
    .morphologyEx(kernel, cv.MORPH_OPEN)
    .connectedComponentsWithStats();
  const patches: number[][] = [];
  new Int32Array(Uint8Array.from(labels.getData()).buffer).forEach((label, pixel) => {
    if (label > 0) (patches[label - 1] ??= []).push(pixel);
  });
  return patches;
}
