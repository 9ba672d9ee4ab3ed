const WEIGHT_BITS = 12;

/**
 * One layer in 16-bit integers. Each of `count` windows is read in place, two values at a time, at the offsets in
 * `taps`. `weights` holds each pair's two weights side by side, for each of `width` outputs. `count` is a multiple of
 * 4, and `width` of 8.
 */
export function convolve(
  windows: usize,
  count: usize,
  taps: usize,
  pairs: usize,
  weights: usize,
  biases: usize,
  width: usize,
  out: usize,
  floor: i16,
): void {
  const stride = width * 4;
  const end = taps + pairs * 4;
  const least = i16x8.splat(floor);
  for (let row: usize = 0; row < count; row += 4) {
    const a = load<usize>(windows + row * 4);
    const b = load<usize>(windows + row * 4, 4);
    const c = load<usize>(windows + row * 4, 8);
    const d = load<usize>(windows + row * 4, 12);
    for (let block: usize = 0; block < stride; block += 32) {
      // Eight sums stay in registers.
      let a0 = v128.load(biases + block);
      let a1 = v128.load(biases + block, 16);
      let b0 = a0,
        b1 = a1,
        c0 = a0,
        c1 = a1,
        d0 = a0,
        d1 = a1;
      for (let tap = taps, from = weights + block; tap < end; tap += 4, from += stride) {
        const offset = load<usize>(tap);
        const low = v128.load(from);
        const high = v128.load(from, 16);
        let pair = v128.load32_splat(a + offset);
        a0 = i32x4.add(a0, i32x4.dot_i16x8_s(pair, low));
        a1 = i32x4.add(a1, i32x4.dot_i16x8_s(pair, high));
        pair = v128.load32_splat(b + offset);
        b0 = i32x4.add(b0, i32x4.dot_i16x8_s(pair, low));
        b1 = i32x4.add(b1, i32x4.dot_i16x8_s(pair, high));
        pair = v128.load32_splat(c + offset);
        c0 = i32x4.add(c0, i32x4.dot_i16x8_s(pair, low));
        c1 = i32x4.add(c1, i32x4.dot_i16x8_s(pair, high));
        pair = v128.load32_splat(d + offset);
        d0 = i32x4.add(d0, i32x4.dot_i16x8_s(pair, low));
        d1 = i32x4.add(d1, i32x4.dot_i16x8_s(pair, high));
      }
      const to = out + (row * stride + block) / 2;
      storeNarrow(to, a0, a1, least);
      storeNarrow(to + 2 * width, b0, b1, least);
      storeNarrow(to + 4 * width, c0, c1, least);
      storeNarrow(to + 6 * width, d0, d1, least);
    }
  }
}

function storeNarrow(to: usize, low: v128, high: v128, least: v128): void {
  const values = i16x8.narrow_i32x4_s(i32x4.shr_s(low, WEIGHT_BITS), i32x4.shr_s(high, WEIGHT_BITS));
  v128.store(to, i16x8.max_s(values, least));
}
