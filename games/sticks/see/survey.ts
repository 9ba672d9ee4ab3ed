import sharp from 'sharp';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import {
  distance,
  fitHomography,
  mapQuad,
  type Point,
  type Quad,
  rectangle,
  rounded,
} from '../../../contracts/messages/geometry.ts';
import { cv, type Mat } from '../../../lib/imaging/opencv.ts';
import { decodePicture } from '../../../lib/imaging/picture.ts';
import { rectify } from '../../../lib/imaging/rectify.ts';
import type { PileScene, Stick } from '../schemas/scene.ts';
import { readMat } from './read.ts';
import { foregroundOf } from './pixels/table.ts';

const LARGEST_SIDE_PX = 3200;
/** A fraction of what one stick covers, even on a large table. */
const BARE_SHARE = 0.0004;
const DARKEST_LEVEL = 12;

/** The pile within an area of a picture, in the picture's pixels; undefined if that is bare. `loadOpenCv` must have run. */
export async function surveyPile(bytes: Buffer, area?: Quad): Promise<PileScene | undefined> {
  const { original, scale, width: cols, height: rows, rgb } = await decodePicture(bytes, LARGEST_SIDE_PX);
  const corners = area ?? rectangle(original.widthPx, original.heightPx);
  const shown = mapQuad(corners, ([x, y]) => [x * scale, y * scale]);
  if (shown.some(([x, y]) => x < -1 || y < -1 || x > cols + 1 || y > rows + 1)) {
    throw new Failure('out-of-reach', 'The camera does not see all of the mat on which the sticks lie.');
  }
  const side = (from: number, to: number) => distance(shown[from]!, shown[to]!);
  const [width, height] = [(side(0, 1) + side(3, 2)) / 2, (side(0, 3) + side(1, 2)) / 2].map(Math.round) as Point;
  if (Math.min(width, height) < 32) throw new Failure('bad-input', 'The area is too small to hold sticks.');
  const flat = area ? rectify(new cv.Mat(rgb, rows, cols, cv.CV_8UC3), shown, width, height, 0) : rgb;
  const pile = await readUnlessBare(new cv.Mat(flat, height, width, cv.CV_8UC3));
  if (!pile) return undefined;
  const toPicture = fitHomography(rectangle(width, height), corners);
  const inPicture = (stick: Stick): Stick => {
    const [a, b] = [stick.a, stick.b].map((end) => toPicture(end).map((px) => rounded(px, 1))) as [Point, Point];
    return { ...stick, a, b, widthPx: rounded((stick.widthPx * distance(a, b)) / distance(stick.a, stick.b), 1) };
  };
  return { ...pile, sticks: pile.sticks.map(inPicture), picture: original };
}

async function readUnlessBare(picture: Mat): Promise<PileScene | undefined> {
  try {
    return await read(picture);
  } catch (error) {
    if (!isFailure(error, 'unknown-game', 'unsure')) throw error;
    if (isBare(picture)) return undefined;
    if (error.code === 'unsure') return read(sharpened(picture));
    throw new Failure('unsure', 'Something lies on the table in which no sticks can be made out; take it away.');
  }
}

async function read(picture: Mat): Promise<PileScene> {
  const raw = { width: picture.cols, height: picture.rows, channels: 3 } as const;
  return readMat(await sharp(picture.getData(), { raw }).tiff({ compression: 'none' }).toBuffer());
}

/** A webcam sends colour at half its resolution and straightening softens it further, so a thin blue stick looks blurred. */
function sharpened(picture: Mat): Mat {
  const soft = picture.gaussianBlur(new cv.Size(7, 7), 1.5, 1.5, cv.BORDER_REPLICATE);
  return picture.addWeighted(2, soft, -1, 0);
}

function isBare(picture: Mat): boolean {
  const small = picture.resize(picture.rows >> 1, picture.cols >> 1, 0, 0, cv.INTER_AREA);
  const foreground = foregroundOf(small);
  if (foreground.reduce((raised, level) => raised + (level >> 7), 0) > BARE_SHARE * foreground.length) return false;
  const rgb = small.getData();
  if (rgb.reduce((sum, level) => sum + level, 0) > DARKEST_LEVEL * rgb.length) return true;
  throw new Failure('unsure', 'The picture is too dark to tell whether sticks lie on the table.');
}
