// Paints one slab, row by row, by following each pixel's ray.
import { mix, mixWide, weightOf, WHOLE } from './mixing';

/** As in lens.ts. */
const RAY_STEP_PX: i32 = 8;
/** Distortion turns a row by less than `MOST_BEND` radians in this many pixels. */
const STRAIGHT_PX: f64 = 24;
const MOST_BEND: f64 = 0.02;

/** From the camera down to the slab, and from the slab's centre to under the camera, in millimetres. */
let fall: f64, originX: f64, originY: f64;
let widthMm: f64, heightMm: f64, cornerMm: f64, softMm: f64, cos: f64, sin: f64;
let fullShare: i32, colour: i32;
/** The address is 0 for a plain colour. */
let texels: usize, textureWidth: i32, textureHeight: i32;

export function loadBrush(
  drop: f64,
  x: f64,
  y: f64,
  width: f64,
  height: f64,
  corner: f64,
  soft: f64,
  angle: f64,
  opacity: f64,
  plain: i32,
  texture: usize,
  columns: i32,
  rows: i32,
): void {
  fall = drop;
  originX = x;
  originY = y;
  widthMm = width;
  heightMm = height;
  cornerMm = corner;
  softMm = soft;
  cos = Math.cos(angle);
  sin = Math.sin(angle);
  fullShare = <i32>(WHOLE * opacity + 0.5);
  colour = plain;
  texels = texture;
  textureWidth = columns;
  textureHeight = rows;
}

/**
 * A pixel's distance from the slab's edge tells how many of the next lie on the same side of it. `step` is the most by
 * which the `slopes` of neighbouring pixels differ.
 */
export function paintRow(row: usize, slopes: usize, step: f64, left: i32, right: i32): void {
  const pxPerMm = 1 / (step * fall);
  const perSoft = 1 / softMm;
  const texelsPerMmX = (WHOLE * textureWidth) / widthMm;
  const texelsPerMmY = (WHOLE * textureHeight) / heightMm;
  const straightUpToMm = min(0, cornerMm - softMm / 2);
  const mmPerShare = softMm / max(1, fullShare);
  for (let column = left; column < right;) {
    const ray = slopes + <usize>(8 * (column / RAY_STEP_PX));
    const beyond = column % RAY_STEP_PX;
    const runX = (<f64>(load<f32>(ray, 8) - load<f32>(ray)) * fall) / RAY_STEP_PX;
    const runY = (<f64>(load<f32>(ray, 12) - load<f32>(ray, 4)) * fall) / RAY_STEP_PX;
    const dx = originX + load<f32>(ray) * fall + runX * beyond;
    const dy = originY + load<f32>(ray, 4) * fall + runY * beyond;
    const x = dx * cos + dy * sin;
    const y = dx * sin - dy * cos;
    const pastX = abs(x) - widthMm / 2 + cornerMm;
    const pastY = abs(y) - heightMm / 2 + cornerMm;
    const outsideMm = (pastX > 0 && pastY > 0 ? sqrt(pastX * pastX + pastY * pastY) : most(pastX, pastY)) - cornerMm;
    const clearMm = abs(outsideMm) - softMm / 2;
    const stepX = runX * cos + runY * sin;
    const stepY = runX * sin - runY * cos;

    // A row that runs along a straight side nears it slowly, and one share does for several pixels of its fade.
    const nearingMm = abs(pastX > pastY ? stepX : stepY) + MOST_BEND * step * fall;
    const straightPx = least(STRAIGHT_PX, (straightUpToMm - least(pastX, pastY)) * pxPerMm);
    const alikePx = most(clearMm * pxPerMm, least(straightPx, (clearMm >= 0 ? clearMm : mmPerShare) / nearingMm));
    let count = min(right - column, 1 + <i32>most(0, alikePx));

    if (clearMm < 0 || outsideMm < 0) {
      const at = row + <usize>(4 * column);
      const share = clearMm >= 0 ? fullShare : <i32>((0.5 - outsideMm * perSoft) * fullShare + 0.5);
      if (texels) {
        count = min(count, RAY_STEP_PX - beyond);
        const u = (x + widthMm / 2) * texelsPerMmX - WHOLE / 2;
        const v = (y + heightMm / 2) * texelsPerMmY - WHOLE / 2;
        const stride = f32x4(<f32>(stepX * texelsPerMmX), <f32>(stepY * texelsPerMmY), 0, 0);
        print(at, count, f32x4(<f32>u, <f32>v, 0, 0), stride, share);
      } else coat(at, at + <usize>(4 * count), share);
    }
    column += count;
  }
}

// The built-in `min` and `max` of floats take care of NaN, which costs several times as much.
function least(a: f64, b: f64): f64 {
  return a < b ? a : b;
}

function most(a: f64, b: f64): f64 {
  return a > b ? a : b;
}

function coat(at: usize, end: usize, share: i32): void {
  const ink = i32x4.splat(colour);
  const weight = weightOf(share);
  if (share === WHOLE) for (; at + 16 <= end; at += 16) v128.store(at, ink);
  for (; at + 16 <= end; at += 16) v128.store(at, mix(v128.load(at), ink, weight));
  for (; at < end; at += 4) blend(at, i16x8.extend_low_i8x16_u(ink), share);
}

/** `place` is the first pixel's in the texture, in 256ths of a texel, and each next one lies `step` further. */
function print(at: usize, count: i32, place: v128, step: v128, share: i32): void {
  const last = i32x4(WHOLE * (textureWidth - 1) - 1, WHOLE * (textureHeight - 1) - 1, 0, 0);
  const rowBytes = <usize>(4 * textureWidth);
  for (; count > 0; count--, at += 4, place = f32x4.add(place, step)) {
    const within = i32x4.min_s(i32x4.max_s(i32x4.trunc_sat_f32x4_s(place), i32x4.splat(0)), last);
    const x = i32x4.extract_lane(within, 0);
    const y = i32x4.extract_lane(within, 1);
    const texel = texels + <usize>(y >> 8) * rowBytes + <usize>(4 * (x >> 8));
    const pair = mixWide(v128.load8x8_u(texel), v128.load8x8_u(texel + rowBytes), weightOf(y & 255));
    const ink = mixWide(pair, i64x2.shuffle(pair, pair, 1, 1), weightOf(x & 255));
    const opacity = <i32>i16x8.extract_lane_u(ink, 3);
    if (opacity === 255 && share === WHOLE) v128.store32_lane(at, i8x16.narrow_i16x8_u(ink, ink), 0);
    else blend(at, ink, (share * opacity + 127) / 255);
  }
}

function blend(at: usize, wideInk: v128, share: i32): void {
  const mixed = mixWide(i16x8.extend_low_i8x16_u(v128.load32_zero(at)), wideInk, weightOf(share));
  v128.store32_lane(at, i8x16.narrow_i16x8_u(mixed, mixed), 0);
}
