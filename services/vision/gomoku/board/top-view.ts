import { clamp, type Mapping, type Point } from '../../../../contracts/geometry.ts';
import type { Pixels } from '../../pixels.ts';
import { range } from '../../statistics.ts';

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
const SAMPLES_ACROSS = { least: 2, most: 3 };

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

const LOGARITHMS = Float32Array.from({ length: 256 * 4 }, (_, quarters) => Math.log(quarters / 4 + BLACK_LEVEL));

/** The board seen square on, as the logarithm of each colour over the board's own, which cancels the light. */
export function topView(pixels: Pixels, { toPixel, points, inSquares, board }: ViewedGrid): Float32Array {
  const side = sidePxOf(points);
  const view = new Float32Array(side * side * CHANNELS);
  resample(pixels, ([x, y]) => toPixel([(x - MARGIN_PX) / PX_PER_POINT, (y - MARGIN_PX) / PX_PER_POINT]), side, view);
  const colours = boardColours(view, points, inSquares, board ?? { left: 0, top: 0, right: points, bottom: points });
  const places = Float32Array.from(range(side), (px) =>
    clamp((px + 0.5 - MARGIN_PX) / PX_PER_POINT, 0, points - 1.001),
  );
  const line = new Float32Array(points * 3);
  for (let y = 0, at = 0; y < side; y++) {
    const above = (places[y]! | 0) * line.length;
    const down = places[y]! % 1;
    for (let i = 0; i < line.length; i++) {
      line[i] = colours[above + i]! * (1 - down) + colours[above + line.length + i]! * down;
    }
    for (let x = 0; x < side; x++) {
      const column = places[x]! | 0;
      const along = places[x]! - column;
      for (let i = column * 3; i < column * 3 + 3; i++) view[at++]! -= line[i]! * (1 - along) + line[i + 3]! * along;
      view[at++] = inSquares ? 0.5 : 0;
    }
  }
  return view;
}

export function upsideDown(view: Float32Array): Float32Array {
  const turned = new Float32Array(view.length);
  for (let to = 0, from = view.length - CHANNELS; from >= 0; from -= CHANNELS) {
    for (let channel = 0; channel < CHANNELS; channel++) turned[to++] = view[from + channel]!;
  }
  return turned;
}

/** The mapping is slow and smooth, so it is taken as linear within small tiles. */
function resample(pixels: Pixels, toPixel: Mapping, side: number, view: Float32Array): void {
  const knots = side / TILE_PX + 1;
  const mesh: Point[] = [];
  for (let y = 0; y <= side; y += TILE_PX) for (let x = 0; x <= side; x += TILE_PX) mesh.push(toPixel([x, y]));
  for (let top = 0; top < side; top += TILE_PX) {
    for (let left = 0; left < side; left += TILE_PX) {
      const knot = (top * knots + left) / TILE_PX;
      resampleTile(pixels, mesh[knot]!, mesh[knot + 1]!, mesh[knot + knots]!, view, top * side + left, side);
    }
  }
}

/** Each pixel of the view is the mean of several of the picture's. Places are integers, in 65536ths of a pixel. */
function resampleTile(
  { rgb, width, height }: Pixels,
  origin: Point,
  right: Point,
  below: Point,
  view: Float32Array,
  first: number,
  side: number,
): void {
  const xx = right[0] - origin[0];
  const xy = right[1] - origin[1];
  const yx = below[0] - origin[0];
  const yy = below[1] - origin[1];
  const across = samplesFor(xx, xy);
  const down = samplesFor(yx, yy);
  const acrossX = ((xx * 65536) / TILE_PX / across) | 0;
  const acrossY = ((xy * 65536) / TILE_PX / across) | 0;
  const downX = ((yx * 65536) / TILE_PX / down) | 0;
  const downY = ((yy * 65536) / TILE_PX / down) | 0;
  let rowX = (origin[0] * 65536 + (acrossX + downX) / 2) | 0;
  let rowY = (origin[1] * 65536 + (acrossY + downY) / 2) | 0;
  const toQuarters = Math.floor((4 * 65536) / (across * down));
  for (let line = 0; line < TILE_PX; line++, rowX = (rowX + down * downX) | 0, rowY = (rowY + down * downY) | 0) {
    for (let step = 0, to = (first + line * side) * CHANNELS; step < TILE_PX * across; step += across, to += CHANNELS) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let j = 0; j < down; j++) {
        let x = (rowX + step * acrossX + j * downX) | 0;
        let y = (rowY + step * acrossY + j * downY) | 0;
        for (let i = 0; i < across; i++, x = (x + acrossX) | 0, y = (y + acrossY) | 0) {
          const from = 3 * (within(y >> 16, height) * width + within(x >> 16, width));
          red += rgb[from]!;
          green += rgb[from + 1]!;
          blue += rgb[from + 2]!;
        }
      }
      view[to] = LOGARITHMS[(red * toQuarters) >> 16]!;
      view[to + 1] = LOGARITHMS[(green * toQuarters) >> 16]!;
      view[to + 2] = LOGARITHMS[(blue * toQuarters) >> 16]!;
    }
  }
}

const samplesFor = (dx: number, dy: number) =>
  clamp((Math.sqrt(dx * dx + dy * dy) / TILE_PX + 0.8) | 0, SAMPLES_ACROSS.least, SAMPLES_ACROSS.most);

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
