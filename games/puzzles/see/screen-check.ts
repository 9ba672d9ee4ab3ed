// Compares a screen with an earlier picture of it. That is several times quicker than reading it, and works round the head.
import { clamp, type Point, type Quad, scaledQuad } from '../../../contracts/messages/geometry.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { mean, median, quantile, range } from '../../../lib/geometry/statistics.ts';
import { cv, type Mat } from '../../../lib/imaging/opencv.ts';
import { decodePicture } from '../../../lib/imaging/picture.ts';
import { rectify } from '../../../lib/imaging/rectify.ts';
import type { ScreenQuery, ScreenReport } from '../schemas/screen.ts';

const PICTURE_PX = 960;
/** A grid is seen square on, with its longer side this long, and a margin that holds its border. */
const SIDE_PX = 140;
const MARGIN_PX = 6;
/** A grid that has slid by whole cells still fits its own lines, but fits better where it now is. */
const SEARCH_PX = 40;
const IN_PLACE_PX = 3;
/** Correlations. The head can hide three quarters of a grid. */
const LEAST_LIKENESS = 0.17;
const CLEAR_LIKENESS = 0.5;
const BLOCK_PX = 20;
const DIMMED = 0.62;
/** A light dialog can itself cover half of the rim. */
const RIM = { leastLevel: 80, leastGain: 0.8, leastShare: 0.75 };
/** Detail counts in full from this share of the brightness, so that the head's bold edges do not outvote the lines. */
const FULL_DETAIL = 0.04;
/** A touch has taken if its place has changed this much, as a share of the brightness and of the change beside it. */
const TAKEN = { share: 0.03, times: 3 };

/** One value for each pixel, by rows. */
interface Plane {
  width: number;
  height: number;
  data: Float32Array;
}
interface View {
  grey: Plane;
  detail: Plane;
}
type Area = [left: number, top: number, width: number, height: number];
type Load = (frame: Frame) => Promise<Buffer>;

let reference: { key: string; view: View } | undefined;

/** `loadOpenCv` must have run. */
export async function compareScreens({ size, before, now, touched }: ScreenQuery, load: Load): Promise<ScreenReport> {
  const key = JSON.stringify([size, before]);
  if (reference?.key !== key)
    reference = { key, view: await viewOf(await load(before.frame), before.corners, size, MARGIN_PX) };
  const then = reference.view;
  const wide = await viewOf(await load(now.frame), now.corners, size, MARGIN_PX + SEARCH_PX);
  const inPlace: Area = [SEARCH_PX, SEARCH_PX, then.grey.width, then.grey.height];
  const seen = { grey: part(wide.grey, inPlace), detail: part(wide.detail, inPlace) };

  const { likeness, shiftPx } = bestFit(wide.detail, then.detail);
  // The corners are never exact, so a turned grid too is given a little room to fit.
  const [first, room] = [SEARCH_PX - IN_PLACE_PX, 2 * IN_PLACE_PX];
  const near = part(wide.detail, [first, first, then.grey.width + room, then.grey.height + room]);
  const isTurned = turnsOf(then.detail).some((turned) => bestFit(near, turned).likeness > likeness);
  const isInPlace = likeness > LEAST_LIKENESS && shiftPx <= IN_PLACE_PX && !isTurned;
  return {
    isInPlace,
    isDimmed: isInPlace && gainBetween(then, seen) < DIMMED && !isRimAsBright(then.grey, seen.grey),
    hasTouchTaken: touched && isInPlace && hasChangedAt(then, seen, touched, pitchOf(size)),
  };
}

const pitchOf = ({ width, height }: GridSize) => SIDE_PX / Math.max(width, height);

async function viewOf(bytes: Buffer, corners: Quad, size: GridSize, marginPx: number): Promise<View> {
  const picture = await decodePicture(bytes, PICTURE_PX);
  const whole = new cv.Mat(picture.rgb, picture.height, picture.width, cv.CV_8UC3).cvtColor(cv.COLOR_RGB2GRAY);
  const quad = scaledQuad(corners, picture.scale);
  const [across, down] = [size.width, size.height].map((cells) => Math.round(cells * pitchOf(size))) as Point;
  const [width, height] = [across + 2 * marginPx, down + 2 * marginPx];
  // Twice as fine at first, so that no thin line falls between the samples.
  const fine = rectify(whole, quad, 2 * across, 2 * down, 2 * marginPx);
  const pixels = new cv.Mat(fine, 2 * height, 2 * width, cv.CV_8UC1).resize(height, width, 0, 0, cv.INTER_AREA);
  const grey = blurred({ width, height, data: new Float32Array(pixels.getData()) }, 0.8);
  const around = blurred(grey, 2).data;
  const detail = grey.data.map((value, at) => clamp((value - around[at]!) / (around[at]! + 20) / FULL_DETAIL, -1, 1));
  return { grey, detail: { width, height, data: detail } };
}

function part(plane: Plane, area: Area): Plane {
  const [left, top] = [Math.max(0, Math.round(area[0])), Math.max(0, Math.round(area[1]))];
  const width = Math.min(Math.round(area[2]), plane.width - left);
  const height = Math.min(Math.round(area[3]), plane.height - top);
  const data = new Float32Array(width * height);
  for (const row of range(height)) {
    const start = (top + row) * plane.width + left;
    data.set(plane.data.subarray(start, start + width), row * width);
  }
  return { width, height, data };
}

/** Of details, whose mean is about nothing. */
function correlation({ data: one }: Plane, { data: other }: Plane): number {
  let [both, first, second] = [0, 1e-6, 1e-6];
  for (let at = 0; at < one.length; at++) {
    both += one[at]! * other[at]!;
    first += one[at]! ** 2;
    second += other[at]! ** 2;
  }
  return both / Math.sqrt(first * second);
}

const matOf = ({ width, height, data }: Plane): Mat =>
  new cv.Mat(Buffer.from(data.buffer, data.byteOffset, data.byteLength), height, width, cv.CV_32FC1);

function blurred(plane: Plane, sigmaPx: number): Plane {
  const side = 2 * Math.ceil(2.2 * sigmaPx) + 1;
  const bytes = matOf(plane).gaussianBlur(new cv.Size(side, side), sigmaPx, sigmaPx, cv.BORDER_REPLICATE).getData();
  return { ...plane, data: new Float32Array(bytes.buffer, bytes.byteOffset, plane.data.length) };
}

function bestFit(wide: Plane, template: Plane): { likeness: number; shiftPx: number } {
  const { maxVal, maxLoc } = matOf(wide).matchTemplate(matOf(template), cv.TM_CCORR).minMaxLoc();
  const there = part(wide, [maxLoc.x, maxLoc.y, template.width, template.height]);
  return {
    likeness: maxVal > 0 ? correlation(template, there) : 0,
    shiftPx: Math.hypot(maxLoc.x - SEARCH_PX, maxLoc.y - SEARCH_PX),
  };
}

/** Those turns of a grid that would lie on its own lines. */
function turnsOf({ width, height, data }: Plane): Plane[] {
  const quarter =
    width === height && data.map((_, at) => data[(width - 1 - (at % width)) * width + Math.floor(at / width)]!);
  return [data.toReversed(), ...(quarter ? [quarter, quarter.toReversed()] : [])].map((turned) => ({
    width,
    height,
    data: turned,
  }));
}

/** How much brighter it is now, going by the parts that nothing covers. */
function gainBetween(then: View, now: View): number {
  const starts = (length: number) => range(length / BLOCK_PX).map((block) => block * BLOCK_PX);
  const blocks = starts(then.grey.height).flatMap((top) =>
    starts(then.grey.width).map((left): Area => [left, top, BLOCK_PX, BLOCK_PX]),
  );
  const gains = blocks
    .filter((block) => correlation(part(then.detail, block), part(now.detail, block)) > CLEAR_LIKENESS)
    .map((block) => mean(part(now.grey, block).data) / mean(part(then.grey, block).data));
  // The head's shadow darkens some of them.
  return quantile(gains, 0.75);
}

/** One move may darken a whole grid, as in Flood, but not the light paper round it. */
function isRimAsBright({ width, height, data: before }: Plane, { data: now }: Plane): boolean {
  const rim = [
    ...range(width).flatMap((x) => [width + x, (height - 2) * width + x]),
    ...range(height).flatMap((y) => [y * width + 1, (y + 1) * width - 2]),
  ];
  const isKept = (at: number) => before[at]! > RIM.leastLevel && now[at]! > RIM.leastGain * before[at]!;
  return rim.filter(isKept).length > RIM.leastShare * rim.length;
}

/** A dialog is nearly as wide as the grid, so a place is in view if the band across the grid at its height is. */
function hasChangedAt(
  then: View,
  now: View,
  { at, isTyped }: NonNullable<ScreenQuery['touched']>,
  pitchPx: number,
): boolean {
  const [x, y] = at.map((units) => MARGIN_PX + units * pitchPx) as Point;
  const sidePx = pitchPx / 2;
  const band: Area = [0, y - sidePx / 2, then.grey.width, sidePx];
  if (correlation(part(then.detail, band), part(now.detail, band)) < CLEAR_LIKENESS) return false;

  const before = part(then.grey, band).data;
  const gain = median(part(now.grey, band).data.map((value, index) => value / (before[index]! + 1)));
  // Only the middle of the band counts, since a dialog's edge may cut into its rim.
  const boxAt = (middle: number): Area => [middle - sidePx / 2, y - sidePx / 4, sidePx, sidePx / 2];
  const changeAt = (middle: number) => {
    const box = boxAt(middle);
    const was = part(then.grey, box).data;
    const changes = part(now.grey, box).data.map((value, index) => value / gain - was[index]!);
    // Selecting a cell shades it, whether or not the key then registers.
    const shade = isTyped ? median(changes) : 0;
    return Math.sqrt(mean(changes.map((change) => (change - shade) ** 2)));
  };
  const usual = quantile(
    range(then.grey.width / sidePx).map((step) => changeAt((step + 0.5) * sidePx)),
    0.3,
  );
  // What is drawn there changes a little with any shift or blur, and wholly with a touch.
  const drawn = part(then.grey, boxAt(x)).data;
  const contrast = (quantile(drawn, 0.85) - quantile(drawn, 0.15)) / 4;
  return changeAt(x) > Math.max(contrast, TAKEN.share * quantile(before, 0.9), TAKEN.times * usual);
}
