import { clamp, distance, type Mapping } from '../../../../contracts/geometry.ts';
import type { Picture } from '../../picture.ts';

const PX_PER_POINT = 12;
/** From the outermost points to the view's edge. */
const MARGIN_PX = 16;
/** Red, green, blue, and whether stones lie inside the squares. */
export const CHANNELS = 4;
/** Keeps the noise of a nearly black channel out of the logarithm. */
const BLACK_LEVEL = 12;
/** The board's colour at a point is judged from this many points around it. */
const REACH = 3;
const SAMPLES_ACROSS = { least: 2, most: 4 };

export const sidePxOf = (points: number): number => PX_PER_POINT * (points - 1) + 2 * MARGIN_PX;

export type Pixels = Pick<Picture, 'rgb' | 'width' | 'height'>;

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

const LOGARITHMS = Float32Array.from({ length: 256 * 4 }, (_, quarters) => Math.log(quarters / 4 + BLACK_LEVEL));

/** The board seen square on, as the logarithm of each colour over the board's own, which cancels the light. */
export function topView(pixels: Pixels, { toPixel, points, inSquares, board }: ViewedGrid): Float32Array {
  const side = sidePxOf(points);
  const view = new Float32Array(side * side * CHANNELS);
  resample(pixels, ([x, y]) => toPixel([(x - MARGIN_PX) / PX_PER_POINT, (y - MARGIN_PX) / PX_PER_POINT]), side, view);
  const colours = boardColours(view, points, inSquares, board ?? { left: 0, top: 0, right: points, bottom: points });
  const placeOf = (px: number) => clamp((px + 0.5 - MARGIN_PX) / PX_PER_POINT, 0, points - 1.001);
  const line = new Float32Array(points * 3);
  for (let y = 0, at = 0; y < side; y++) {
    const [above, down] = [Math.floor(placeOf(y)) * line.length, placeOf(y) % 1];
    for (let i = 0; i < line.length; i++) {
      line[i] = colours[above + i]! * (1 - down) + colours[above + line.length + i]! * down;
    }
    for (let x = 0; x < side; x++) {
      const place = placeOf(x);
      const column = Math.floor(place);
      const along = place - column;
      for (let i = column * 3; i < column * 3 + 3; i++) view[at++]! -= line[i]! * (1 - along) + line[i + 3]! * along;
      view[at++] = inSquares ? 0.5 : 0;
    }
  }
  return view;
}

/** The mapping is slow and smooth, so it is taken as linear within small tiles. */
function resample({ rgb, width, height }: Pixels, toPixel: Mapping, side: number, view: Float32Array): void {
  const tile = 4;
  const knots = side / tile + 1;
  const mesh = Array.from({ length: knots ** 2 }, (_, at) =>
    toPixel([(at % knots) * tile, Math.floor(at / knots) * tile]),
  );
  for (let top = 0; top < side; top += tile) {
    for (let left = 0; left < side; left += tile) {
      const knot = (top * knots + left) / tile;
      const [origin, right, below] = [mesh[knot]!, mesh[knot + 1]!, mesh[knot + knots]!];
      const stretch = Math.max(distance(origin, right), distance(origin, below)) / tile;
      const samples = clamp(Math.round(stretch) || 0, SAMPLES_ACROSS.least, SAMPLES_ACROSS.most);
      const steps = tile * samples;
      const [xx, xy] = [(right[0] - origin[0]) / steps, (right[1] - origin[1]) / steps];
      const [yx, yy] = [(below[0] - origin[0]) / steps, (below[1] - origin[1]) / steps];
      const [x0, y0] = [origin[0] + (xx + yx) / 2, origin[1] + (xy + yy) / 2];
      const toQuarters = 4 / samples ** 2;
      for (let y = 0; y < tile; y++) {
        for (let x = 0; x < tile; x++) {
          let red = 0;
          let green = 0;
          let blue = 0;
          for (let j = y * samples; j < (y + 1) * samples; j++) {
            for (let i = x * samples; i < (x + 1) * samples; i++) {
              const column = (x0 + i * xx + j * yx) | 0;
              const row = (y0 + i * xy + j * yy) | 0;
              const from = 3 * (within(row, height) * width + within(column, width));
              red += rgb[from]!;
              green += rgb[from + 1]!;
              blue += rgb[from + 2]!;
            }
          }
          const to = ((top + y) * side + left + x) * CHANNELS;
          view[to] = LOGARITHMS[(red * toQuarters) | 0]!;
          view[to + 1] = LOGARITHMS[(green * toQuarters) | 0]!;
          view[to + 2] = LOGARITHMS[(blue * toQuarters) | 0]!;
        }
      }
    }
  }
}

const within = (index: number, count: number) => (index < 0 ? 0 : index < count ? index : count - 1);

/** At each point, the median colour of the nearby gaps between points, where stones seldom reach. */
function boardColours(view: Float32Array, points: number, inSquares: boolean, board: Span): Float32Array {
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
  const colours = new Float32Array(points * points * 3);
  const nearby = new Float32Array(4 * REACH ** 2);
  for (let channel = 0; channel < 3; channel++) {
    const gaps = Float32Array.from({ length: points ** 2 }, (_, at) =>
      gapColour(at % points, Math.floor(at / points), channel),
    );
    for (let at = 0; at < points ** 2; at++) {
      const [left, right] = gapsNear(at % points, board.left, board.right);
      const [top, bottom] = gapsNear(Math.floor(at / points), board.top, board.bottom);
      let count = 0;
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) nearby[count++] = gaps[row * points + column]!;
      }
      colours[at * 3 + channel] = nearby.subarray(0, count).sort()[count >> 1]!;
    }
  }
  return colours;
}
