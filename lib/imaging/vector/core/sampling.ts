const TILE_PX = 4;
const LEAST_SAMPLES = 2;
const MOST_SAMPLES = 3;

let picture: usize = 0;
let width = 0;
let height = 0;

/** Rows of red, green and blue bytes. Up to five bytes past their end are read, and ignored. */
export function usePicture(address: usize, widthPx: i32, heightPx: i32): void {
  picture = address;
  width = widthPx;
  height = heightPx;
}

/**
 * Green along four parallel lines that start at `x`, `y` plus -3/8, -1/8, 1/8 and 3/8 of the run. For each of `count`
 * steps it writes the four values to `parts`, and their mean to `whole`.
 */
export function profile(
  x: f32,
  y: f32,
  runX: f32,
  runY: f32,
  stepX: f32,
  stepY: f32,
  count: usize,
  parts: usize,
  whole: usize,
): void {
  const shares = f32x4(-0.375, -0.125, 0.125, 0.375);
  let xs = f32x4.add(f32x4.splat(x - 0.5), f32x4.mul(shares, f32x4.splat(runX)));
  let ys = f32x4.add(f32x4.splat(y - 0.5), f32x4.mul(shares, f32x4.splat(runY)));
  for (let step: usize = 0; step < count; step++) {
    const values = greenAt(within(xs, width), within(ys, height));
    v128.store(parts + 16 * step, values);
    const pairs = f32x4.add(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
    store<f32>(whole + 4 * step, (f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1)) / 4);
    xs = f32x4.add(xs, f32x4.splat(stepX));
    ys = f32x4.add(ys, f32x4.splat(stepY));
  }
}

/** In this order of arguments, NaN becomes 0. */
function within(places: v128, count: i32): v128 {
  return f32x4.pmin(f32x4.pmax(f32x4.splat(0), places), f32x4.splat(f32(count) - 1.001));
}

function greenAt(xs: v128, ys: v128): v128 {
  const left = f32x4.floor(xs);
  const top = f32x4.floor(ys);
  const pixels = i32x4.trunc_sat_f32x4_s(f32x4.add(f32x4.mul(top, f32x4.splat(f32(width))), left));
  const offsets = i32x4.add(pixels, i32x4.shl(pixels, 1));
  const along = f32x4.sub(xs, left);
  const above = blendWithNext(gather(picture + 1, offsets), along);
  const below = blendWithNext(gather(picture + 1 + 3 * width, offsets), along);
  return blend(above, below, f32x4.sub(ys, top));
}

function gather(base: usize, offsets: v128): v128 {
  let lanes = v128.load32_zero(base + i32x4.extract_lane(offsets, 0));
  lanes = v128.load32_lane(base + i32x4.extract_lane(offsets, 1), lanes, 1);
  lanes = v128.load32_lane(base + i32x4.extract_lane(offsets, 2), lanes, 2);
  return v128.load32_lane(base + i32x4.extract_lane(offsets, 3), lanes, 3);
}

/** Four bytes that begin with one pixel's green end with the next one's. */
function blendWithNext(bytes: v128, share: v128): v128 {
  const first = f32x4.convert_i32x4_s(v128.and(bytes, i32x4.splat(255)));
  return blend(first, f32x4.convert_i32x4_s(i32x4.shr_u(bytes, 24)), share);
}

function blend(from: v128, to: v128, share: v128): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), share));
}

/**
 * Fills `view` with `levels[4 × colour]`. `mesh` holds the picture's x and y for every fourth pixel of the view, and
 * the mapping is taken as linear between them.
 */
export function resample(mesh: usize, side: usize, levels: usize, view: usize): void {
  const knotRow: usize = 8 * (side / TILE_PX + 1);
  for (let top: usize = 0; top < side; top += TILE_PX) {
    for (let left: usize = 0; left < side; left += TILE_PX) {
      resampleTile(mesh + (top * knotRow + 8 * left) / TILE_PX, knotRow, levels, view + 16 * (top * side + left), side);
    }
  }
}

/**
 * Each pixel of the view is the mean of several of the picture's. A vector holds the four pixels of a tile's row.
 * Places are integers, in 65536ths of a pixel.
 */
function resampleTile(knot: usize, knotRow: usize, levels: usize, view: usize, side: usize): void {
  const x = load<f32>(knot);
  const y = load<f32>(knot, 4);
  const across = samplesFor(load<f32>(knot, 8) - x, load<f32>(knot, 12) - y);
  const down = samplesFor(load<f32>(knot + knotRow) - x, load<f32>(knot + knotRow, 4) - y);
  const acrossX = stepOf(load<f32>(knot, 8) - x, across);
  const acrossY = stepOf(load<f32>(knot, 12) - y, across);
  const downX = stepOf(load<f32>(knot + knotRow) - x, down);
  const downY = stepOf(load<f32>(knot + knotRow, 4) - y, down);
  let rowXs = spaced(i32(x * 65536) + (acrossX + downX) / 2, across * acrossX);
  let rowYs = spaced(i32(y * 65536) + (acrossY + downY) / 2, across * acrossY);
  const toQuarters = i32x4.splat((4 << 16) / (across * down));
  const none = i32x4.splat(0);
  const lastColumn = i32x4.splat(width - 1);
  const lastRow = i32x4.splat(height - 1);
  const strides = i32x4.splat(((3 * width) << 16) | 3);
  for (let line: usize = 0; line < usize(TILE_PX); line++) {
    let redsAndBlues = none;
    let greens = none;
    for (let j = 0; j < down; j++) {
      let xs = rowXs;
      let ys = rowYs;
      for (let i = 0; i < across; i++) {
        const columns = i32x4.min_s(i32x4.max_s(i32x4.shr_s(xs, 16), none), lastColumn);
        const rows = i32x4.min_s(i32x4.max_s(i32x4.shr_s(ys, 16), none), lastRow);
        const colours = gather(picture, i32x4.dot_i16x8_s(v128.or(i32x4.shl(rows, 16), columns), strides));
        redsAndBlues = i32x4.add(redsAndBlues, v128.and(colours, i32x4.splat(0xff00ff)));
        greens = i32x4.add(greens, v128.and(colours, i32x4.splat(0xff00)));
        xs = i32x4.add(xs, i32x4.splat(acrossX));
        ys = i32x4.add(ys, i32x4.splat(acrossY));
      }
      rowXs = i32x4.add(rowXs, i32x4.splat(downX));
      rowYs = i32x4.add(rowYs, i32x4.splat(downY));
    }
    const to = view + 16 * line * side;
    storeLevels(to, levels, i32x4.mul(v128.and(redsAndBlues, i32x4.splat(0xffff)), toQuarters));
    storeLevels(to + 4, levels, i32x4.mul(i32x4.shr_u(greens, 8), toQuarters));
    storeLevels(to + 8, levels, i32x4.mul(i32x4.shr_u(redsAndBlues, 16), toQuarters));
  }
}

function stepOf(tileSidePx: f32, samples: i32): i32 {
  return i32((tileSidePx * 65536) / f32(TILE_PX * samples));
}

function spaced(first: i32, step: i32): v128 {
  return i32x4(first, first + step, first + 2 * step, first + 3 * step);
}

function storeLevels(to: usize, levels: usize, quarters: v128): void {
  const offsets = i32x4.shl(i32x4.shr_u(quarters, 16), 2);
  store<f32>(to, load<f32>(levels + i32x4.extract_lane(offsets, 0)));
  store<f32>(to, load<f32>(levels + i32x4.extract_lane(offsets, 1)), 16);
  store<f32>(to, load<f32>(levels + i32x4.extract_lane(offsets, 2)), 32);
  store<f32>(to, load<f32>(levels + i32x4.extract_lane(offsets, 3)), 48);
}

function samplesFor(dx: f32, dy: f32): i32 {
  return sqrt<f32>(dx * dx + dy * dy) / f32(TILE_PX) + 0.8 >= f32(MOST_SAMPLES) ? MOST_SAMPLES : LEAST_SAMPLES;
}

/**
 * Takes from each pixel the colour that is blended from the four points around it, and sets its fourth value to `flag`.
 * `places` gives each row's and column's place among the points.
 */
export function subtractColours(
  view: usize,
  side: usize,
  colours: usize,
  points: usize,
  places: usize,
  flag: f32,
): void {
  for (let y: usize = 0, at = view; y < side; y++) {
    const row = load<f32>(places + 4 * y);
    const down = f32x4.splat(row - floor<f32>(row));
    const rowStart = colours + 16 * points * usize(row);
    for (let x: usize = 0; x < side; x++, at += 16) {
      const column = load<f32>(places + 4 * x);
      const above = rowStart + 16 * usize(column);
      const below = above + 16 * points;
      const left = blend(v128.load(above), v128.load(below), down);
      const right = blend(v128.load(above, 16), v128.load(below, 16), down);
      const colour = blend(left, right, f32x4.splat(column - floor<f32>(column)));
      v128.store(at, f32x4.replace_lane(f32x4.sub(v128.load(at), colour), 3, flag));
    }
  }
}
