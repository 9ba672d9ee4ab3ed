import { cv } from '../opencv.ts';
import { decodePicture, type Picture } from '../picture.ts';
import { Surface } from './surface.ts';
import { foregroundOf } from './table.ts';
import { commonWidthPx } from './thickness.ts';

const FIRST_SIDE_PX = 1600;
const LARGEST_SIDE_PX = 3200;
/** Sticks outside this range of widths are looked at again, at the size that gives them the best one. */
const [THIN_PX, BEST_PX, THICK_PX] = [5.5, 10, 18];

export interface Look extends Pick<Picture, 'original' | 'scale'> {
  surface: Surface;
}

/** The picture at a size that suits its sticks; undefined if nothing in it is long and thin. */
export async function lookAt(bytes: Buffer, sidePx?: number): Promise<Look | undefined> {
  const { original, scale, width, height, rgb } = await decodePicture(bytes, sidePx ?? FIRST_SIDE_PX);
  const picture = new cv.Mat(rgb, height, width, cv.CV_8UC3);
  const foreground = foregroundOf(picture.gaussianBlur(new cv.Size(3, 3), 0.7));
  const stickWidth = commonWidthPx(foreground, width, height);
  if (!stickWidth) return undefined;
  if (!sidePx && (stickWidth > THICK_PX || (stickWidth < THIN_PX && scale < 1))) {
    return lookAt(bytes, Math.min(LARGEST_SIDE_PX, Math.round((Math.max(width, height) * BEST_PX) / stickWidth)));
  }
  return { original, scale, surface: new Surface(picture, foreground, stickWidth) };
}
