// Each row is worked four pixels at a time, so up to three past its end are read and written.
import { mix, weightOf } from './mixing';

/** Mixes each pixel with the mean of its two neighbours. Most of a rendering is flat, and stays as it is. */
function smooth(befores: usize, row: usize, afters: usize, to: usize, bytes: usize, weight: v128): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const before = v128.load(befores + at);
    const after = v128.load(afters + at);
    let pixels = v128.load(row + at);
    const unlike = v128.xor(before, after);
    if (v128.any_true(v128.or(unlike, v128.xor(before, pixels)))) {
      pixels = mix(pixels, i8x16.sub(i8x16.avgr_u(before, after), v128.and(unlike, i8x16.splat(1))), weight);
    }
    v128.store(to + at, pixels);
  }
}

/** Blurs down into `spare`, which has room for a pixel on either side, and from there across into `to`. */
export function blurRow(above: usize, row: usize, below: usize, spare: usize, to: usize, width: i32, share: i32): void {
  const bytes = <usize>(4 * width);
  smooth(above, row, below, spare + 4, bytes, weightOf(share));
  store<i32>(spare, load<i32>(spare, 4));
  store<i32>(spare + bytes, load<i32>(spare + bytes), 4);
  smooth(spare, spare + 4, spare + 8, to, bytes, weightOf(share));
}

function amplified(levels: v128, gain: v128, specks: v128): v128 {
  return i16x8.add(i16x8.q15mulr_sat_s(i16x8.shl(levels, 3), gain), specks);
}

/**
 * Writes three bytes for each pixel. `gains` has four shorts for every four pixels, one for each channel, where 4096
 * leaves it as it is. `grain` has a signed byte for each channel of each pixel.
 */
export function exposeRow(row: usize, gains: usize, grain: usize, rgb: usize, width: i32): void {
  const withoutOpacity = i8x16(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
  for (let done = 0; done < width; done += 4, row += 16, gains += 8, grain += 16, rgb += 12) {
    const gain = v128.load64_splat(gains);
    const levels = i8x16.narrow_i16x8_u(
      amplified(v128.load8x8_u(row), gain, v128.load8x8_s(grain)),
      amplified(v128.load8x8_u(row, 8), gain, v128.load8x8_s(grain, 8)),
    );
    v128.store(rgb, i8x16.swizzle(levels, withoutOpacity));
  }
}
