import { cv, type Mat } from '../../../../lib/imaging/opencv.ts';
import { decodePicture, type Picture } from '../../../../lib/imaging/picture.ts';
import { probe } from '../probe.ts';
import { smoothed, Surface } from './surface.ts';
import { foregroundOf } from './table.ts';
import { commonWidthPx } from './thickness.ts';

const FIRST_SIDE_PX = 1600;
const LARGEST_SIDE_PX = 3200;
/** Halving is several times quicker than any other shrinking. */
const HALVED_FROM_PX = 2400;
/** Sticks outside this range of widths are looked at again, at the size that gives them the best one. */
const [THIN_PX, BEST_PX, THICK_PX] = [5.5, 10, 18];
/** The foreground takes in a fringe of blur and shadow. */
const WITHOUT_FRINGE = 0.96;

export interface Look extends Pick<Picture, 'original' | 'scale'> {
  surface: Surface;
}

/** The picture at a size that suits its sticks; undefined if nothing in it is long and thin. */
export async function lookAt(bytes: Buffer): Promise<Look | undefined> {
  const { picture: whole, original } = await decoded(bytes, FIRST_SIDE_PX, LARGEST_SIDE_PX);
  let picture = shrunk(whole, sideOf(whole) > HALVED_FROM_PX ? 0.5 : FIRST_SIDE_PX / sideOf(whole));
  let seen = survey(picture);
  const zoom = BEST_PX / (seen?.stickWidth ?? NaN);
  if (seen && seen.stickWidth > THICK_PX) {
    picture = shrunk(picture, zoom);
    seen = survey(picture, BEST_PX);
  } else if (seen && seen.stickWidth < THIN_PX && picture.cols < original.widthPx) {
    const sidePx = Math.min(LARGEST_SIDE_PX, Math.round(zoom * sideOf(picture)));
    picture =
      whole.cols < original.widthPx ? (await decoded(bytes, sidePx)).picture : shrunk(whole, sidePx / sideOf(whole));
    seen = survey(picture);
  }
  return (
    seen && {
      original,
      scale: picture.cols / original.widthPx,
      surface: new Surface(picture, seen.foreground, WITHOUT_FRINGE * seen.stickWidth),
    }
  );
}

async function decoded(bytes: Buffer, sidePx: number, keptSidePx = sidePx) {
  const { original, width, height, rgb } = await decodePicture(bytes, sidePx, keptSidePx);
  return { original, picture: new cv.Mat(rgb, height, width, cv.CV_8UC3) };
}

const sideOf = ({ rows, cols }: Mat) => Math.max(rows, cols);

const shrunk = (picture: Mat, zoom: number) =>
  zoom < 1
    ? picture.resize(Math.ceil(zoom * picture.rows), Math.ceil(zoom * picture.cols), 0, 0, cv.INTER_AREA)
    : picture;

function survey(picture: Mat, knownWidthPx?: number) {
  const smooth = smoothed(picture, 3, 0.7);
  const foreground = foregroundOf(smooth);
  probe?.foreground(foreground, picture);
  const stickWidth =
    knownWidthPx ?? commonWidthPx({ foreground, rgb: smooth.getData(), width: picture.cols, height: picture.rows });
  return stickWidth === undefined ? undefined : { foreground, stickWidth };
}
