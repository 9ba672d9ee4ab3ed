import { cv, type Mat } from '../opencv.ts';
import { decodePicture, type Picture } from '../picture.ts';
import { probe } from '../stages/probe.ts';
import { smoothed, Surface } from './surface.ts';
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
export async function lookAt(bytes: Buffer): Promise<Look | undefined> {
  let { picture, original } = await decoded(bytes, FIRST_SIDE_PX);
  let seen = survey(picture);
  const zoom = BEST_PX / (seen?.stickWidth ?? NaN);
  if (seen && seen.stickWidth > THICK_PX) {
    picture = picture.resize(Math.round(zoom * picture.rows), Math.round(zoom * picture.cols), 0, 0, cv.INTER_AREA);
    seen = survey(picture);
  } else if (seen && seen.stickWidth < THIN_PX && picture.cols < original.widthPx) {
    ({ picture, original } = await decoded(bytes, Math.min(LARGEST_SIDE_PX, Math.round(zoom * FIRST_SIDE_PX))));
    seen = survey(picture);
  }
  return (
    seen && {
      original,
      scale: picture.cols / original.widthPx,
      surface: new Surface(picture, seen.foreground, seen.stickWidth),
    }
  );
}

async function decoded(bytes: Buffer, sidePx: number) {
  const { original, width, height, rgb } = await decodePicture(bytes, sidePx);
  return { original, picture: new cv.Mat(rgb, height, width, cv.CV_8UC3) };
}

function survey(picture: Mat) {
  const foreground = foregroundOf(smoothed(picture, 3, 0.7));
  probe?.foreground(foreground, picture);
  const stickWidth = commonWidthPx(foreground, picture.cols, picture.rows);
  return stickWidth === undefined ? undefined : { foreground, stickWidth };
}
