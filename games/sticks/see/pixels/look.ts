import { cv, type Mat } from '../../../../lib/imaging/opencv.ts';
import { decodePicture, type Picture } from '../../../../lib/imaging/picture.ts';
import { probe } from '../probe.ts';
import { smoothed, Surface } from './surface.ts';
import { foregroundOf, type Table, tableIn } from './table.ts';
import { type Build, commonBuild } from './thickness.ts';

const FIRST_SIDE_PX = 1600;
const LARGEST_SIDE_PX = 3200;
/** Halving is several times quicker than any other shrinking. */
const HALVED_FROM_PX = 2400;
/** Sticks outside this range of widths are looked at again, at the size that gives them the best one. */
const [THIN_PX, BEST_PX, THICK_PX] = [5.5, 10, 18];
/** The outline of a stout stick takes in a fringe of blur and shadow. */
const WITHOUT_FRINGE = 0.96;

/** Both forms are kept, since each change from one to the other is a copy. */
export type View = Picture & { mat: Mat };

export interface Look extends Pick<Picture, 'original' | 'scale'> {
  surface: Surface;
}

/** All of the picture's detail that is of use, and a smaller view for a first look. */
export async function viewsOf(bytes: Buffer): Promise<{ whole: View; first: View }> {
  const whole = await decoded(bytes, FIRST_SIDE_PX, LARGEST_SIDE_PX);
  return { whole, first: shrunk(whole, sideOf(whole) > HALVED_FROM_PX ? 0.5 : FIRST_SIDE_PX / sideOf(whole)) };
}

/** The picture at a size that suits its sticks; undefined if nothing in it is long and thin. */
export async function lookAt(bytes: Buffer, { whole, first }: { whole: View; first: View }): Promise<Look | undefined> {
  let view = first;
  let seen = survey(view);
  const zoom = BEST_PX / (seen?.widthPx ?? NaN);
  if (seen && seen.widthPx > THICK_PX) {
    view = shrunk(view, zoom);
    seen = survey(view, seen.table, { widthPx: BEST_PX, isStout: seen.isStout });
  } else if (seen && seen.widthPx < THIN_PX && view.scale < 1) {
    const sidePx = Math.min(LARGEST_SIDE_PX, Math.round(zoom * sideOf(view)));
    view = whole.scale < 1 ? await decoded(bytes, sidePx) : shrunk(whole, sidePx / sideOf(whole));
    seen = survey(view, seen.table);
  }
  if (!seen) return undefined;
  const { foreground, widthPx, isStout } = seen;
  const surface = new Surface(view, foreground, isStout ? WITHOUT_FRINGE * widthPx : widthPx, isStout);
  return { original: view.original, scale: view.scale, surface };
}

async function decoded(bytes: Buffer, sidePx: number, keptSidePx = sidePx): Promise<View> {
  const picture = await decodePicture(bytes, sidePx, keptSidePx);
  return { ...picture, mat: new cv.Mat(picture.rgb, picture.height, picture.width, cv.CV_8UC3) };
}

const sideOf = ({ width, height }: View) => Math.max(width, height);

function shrunk(view: View, zoom: number): View {
  if (zoom >= 1) return view;
  const [width, height] = [Math.ceil(zoom * view.width), Math.ceil(zoom * view.height)];
  const mat = view.mat.resize(height, width, 0, 0, cv.INTER_AREA);
  return { original: view.original, scale: width / view.original.widthPx, width, height, mat, rgb: mat.getData() };
}

function survey(view: View, knownTable?: Table, knownBuild?: Build) {
  const smooth = smoothed(view.mat, 3, 0.7);
  const table = knownTable ?? tableIn(smooth);
  const foreground = foregroundOf(smooth, table);
  probe?.foreground(foreground, view.mat);
  const build = knownBuild ?? commonBuild({ ...view, foreground });
  return build && { table, foreground, ...build };
}
