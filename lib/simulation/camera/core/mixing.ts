// A pixel is four bytes: red, green, blue and opacity.

/** Shares are whole numbers up to this. */
export const WHOLE: i32 = 256;

/** A share in the form that mixing takes. */
export function weightOf(share: i32): v128 {
  return i16x8.splat(<i16>min(128 * share, i16.MAX_VALUE));
}

/** Of channels that have been widened to 16 bits. */
export function mixWide(from: v128, to: v128, weight: v128): v128 {
  return i16x8.add(from, i16x8.q15mulr_sat_s(i16x8.sub(to, from), weight));
}

/** Of four pixels. */
export function mix(from: v128, to: v128, weight: v128): v128 {
  return i8x16.narrow_i16x8_u(
    mixWide(i16x8.extend_low_i8x16_u(from), i16x8.extend_low_i8x16_u(to), weight),
    mixWide(i16x8.extend_high_i8x16_u(from), i16x8.extend_high_i8x16_u(to), weight),
  );
}
