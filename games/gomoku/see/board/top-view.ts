import { clamp, type Mapping } from '../../../../contracts/messages/geometry.ts';
import { range, select } from '../../../../lib/geometry/statistics.ts';
import type { Pixels } from '../../../../lib/imaging/pixels.ts';
import { samplerOf, samplerScratch } from './sampler.ts';

const PX_PER_POINT = 12;
/** From the outermost points to the view's edge. */
const MARGIN_PX = 16;
/** Red, green, blue, and whether stones lie inside the squares. */
export const CHANNELS = 4;
/** Keeps the noise of a nearly black channel out of the logarithm. */
const BLACK_LEVEL = 12;
/** The board's colour at a point is judged from this many points around it. */
const REACH = 3;
const TILE_PX = 4;
/** The widest view: more than any board has, with the points around it. */
const MOST_POINTS = 48;

export const sidePxOf = (points: number): number => PX_PER_POINT * (points - 1) + 2 * MARGIN_PX;

/** Columns and rows, ends included. */
export interface Span {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface ViewedGrid {
  /** From column and row to the picture. */
  toPixel: Mapping;
  points: number;
  inSquares: boolean;
  /** The points that are known to be on the board; by default all. */
  board?: Span;
}

const scratch = samplerScratch((core) => {
  const side = sidePxOf(MOST_POINTS);
  const logarithms = core.floats(256 * 4);
  logarithms.forEach((_, quarters) => (logarithms[quarters] = Math.log(quarters / 4 + BLACK_LEVEL)));
  return {
    logarithms,
    mesh: core.floats(2 * (side / TILE_PX + 1) ** 2),
    places: core.floats(side),
    colours: core.floats(MOST_POINTS ** 2 * CHANNELS),
    view: core.floats(side ** 2 * CHANNELS),
  };
});

/**
 * The board seen square on, as the logarithm of each colour over the board's own, which cancels the light.
 * The next call overwrites it.
 */
export function topView(pixels: Pixels, { toPixel, points, inSquares, board }: ViewedGrid): Float32Array {
  if (points > MOST_POINTS) throw new RangeError(`A view is at most ${MOST_POINTS} points wide.`);
  const { logarithms, mesh, places, colours, view } = scratch();
  const side = sidePxOf(points);
  const placeOf = (px: number) => (px - MARGIN_PX) / PX_PER_POINT;
  // The mapping is slow and smooth, so it is taken as linear within small tiles.
  for (let y = 0, at = 0; y <= side; y += TILE_PX) {
    for (let x = 0; x <= side; x += TILE_PX) {
      const pixel = toPixel([placeOf(x), placeOf(y)]);
      mesh[at++] = pixel[0];
      mesh[at++] = pixel[1];
    }
  }
  const sampler = samplerOf(pixels);
  sampler.resample(mesh.byteOffset, side, logarithms.byteOffset, view.byteOffset);
  findBoardColours(view, points, inSquares, board ?? { left: 0, top: 0, right: points, bottom: points }, colours);
  for (let px = 0; px < side; px++) places[px] = clamp(placeOf(px + 0.5), 0, points - 1.001);
  sampler.subtractColours(view.byteOffset, side, colours.byteOffset, points, places.byteOffset, inSquares ? 0.5 : 0);
  return view.subarray(0, side ** 2 * CHANNELS);
}

const PATCH_PX = sidePxOf(1);
const patch = new Float32Array(PATCH_PX ** 2 * CHANNELS);

/** The view of the one point at `index`, turned. The next call overwrites it. */
export function turnedAt(view: Float32Array, points: number, index: number, quarters: number): Float32Array {
  const side = sidePxOf(points);
  const corner = PX_PER_POINT * (Math.floor(index / points) * side + (index % points));
  const steps = [1, side, -1, -side];
  const [across, down] = [steps[quarters % 4]!, steps[(quarters + 1) % 4]!];
  const first = corner - (PATCH_PX - 1) * (Math.min(across, 0) + Math.min(down, 0));
  for (let y = 0, to = 0; y < PATCH_PX; y++) {
    for (let x = 0; x < PATCH_PX; x++) {
      const from = (first + y * down + x * across) * CHANNELS;
      for (let channel = 0; channel < CHANNELS; channel++) patch[to++] = view[from + channel]!;
    }
  }
  return patch;
}

/** At each point, the median colour of the nearby gaps between points, where stones seldom reach. */
function findBoardColours(view: Float32Array, points: number, inSquares: boolean, board: Span, colours: Float32Array) {
  const side = sidePxOf(points);
  // Lines cross in the middle of a gap when stones lie inside the squares.
  const [near, far] = inSquares ? [-2, 1] : [-1, 0];
  const gapColour = (column: number, row: number, channel: number) => {
    const middle = (MARGIN_PX + (row + 0.5) * PX_PER_POINT) * side + MARGIN_PX + (column + 0.5) * PX_PER_POINT;
    const at = (x: number, y: number) => view[(middle + y * side + x) * CHANNELS + channel]!;
    return (at(near, near) + at(near, far) + at(far, near) + at(far, far)) / 4;
  };
  const gapsNear = (point: number, first: number, last: number) => {
    const [low, high] = [Math.max(first, 0), Math.min(last, points - 1)];
    const start = Math.max(low, Math.min(point - REACH, high - 2 * REACH));
    return [start, Math.min(start + 2 * REACH, high)] as const;
  };
  const [gaps, nearby] = [new Float32Array(points ** 2), new Float32Array(4 * REACH ** 2)];
  const columns = range(points).map((column) => gapsNear(column, board.left, board.right));
  const rows = range(points).map((row) => gapsNear(row, board.top, board.bottom));
  for (let channel = 0; channel < 3; channel++) {
    for (let at = 0; at < gaps.length; at++) gaps[at] = gapColour(at % points, Math.floor(at / points), channel);
    for (let at = 0; at < gaps.length; at++) {
      const across = columns[at % points]!;
      const down = rows[Math.floor(at / points)]!;
      let count = 0;
      for (let row = down[0]; row < down[1]; row++) {
        for (let column = across[0]; column < across[1]; column++) nearby[count++] = gaps[row * points + column]!;
      }
      colours[at * CHANNELS + channel] = select(nearby, count, count >> 1);
    }
  }
}
