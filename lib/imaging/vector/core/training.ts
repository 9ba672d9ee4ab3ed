/**
 * `out = left × right`, where `left[i][k]` lies at `rowAddresses[i] + columnOffsets[k]`: a convolution reads its
 * windows in place. `rows` is a multiple of 4, and `width`, that of `right` and `out`, a multiple of 8.
 */
export function multiply(
  rowAddresses: usize,
  rows: usize,
  columnOffsets: usize,
  columns: usize,
  right: usize,
  width: usize,
  out: usize,
): void {
  const stride = width * 4;
  const end = columnOffsets + columns * 4;
  for (let row: usize = 0; row < rows; row += 4) {
    const a = load<usize>(rowAddresses + row * 4);
    const b = load<usize>(rowAddresses + row * 4, 4);
    const c = load<usize>(rowAddresses + row * 4, 8);
    const d = load<usize>(rowAddresses + row * 4, 12);
    for (let block: usize = 0; block < stride; block += 32) {
      // Eight sums stay in registers.
      let a0 = f32x4.splat(0);
      let a1 = a0,
        b0 = a0,
        b1 = a0,
        c0 = a0,
        c1 = a0,
        d0 = a0,
        d1 = a0;
      for (let column = columnOffsets, from = right + block; column < end; column += 4, from += stride) {
        const offset = load<usize>(column);
        const low = v128.load(from);
        const high = v128.load(from, 16);
        let factor = v128.load32_splat(a + offset);
        a0 = f32x4.add(a0, f32x4.mul(factor, low));
        a1 = f32x4.add(a1, f32x4.mul(factor, high));
        factor = v128.load32_splat(b + offset);
        b0 = f32x4.add(b0, f32x4.mul(factor, low));
        b1 = f32x4.add(b1, f32x4.mul(factor, high));
        factor = v128.load32_splat(c + offset);
        c0 = f32x4.add(c0, f32x4.mul(factor, low));
        c1 = f32x4.add(c1, f32x4.mul(factor, high));
        factor = v128.load32_splat(d + offset);
        d0 = f32x4.add(d0, f32x4.mul(factor, low));
        d1 = f32x4.add(d1, f32x4.mul(factor, high));
      }
      const to = out + row * stride + block;
      storePair(to, a0, a1);
      storePair(to + stride, b0, b1);
      storePair(to + 2 * stride, c0, c1);
      storePair(to + 3 * stride, d0, d1);
    }
  }
}

function storePair(to: usize, low: v128, high: v128): void {
  v128.store(to, low);
  v128.store(to, high, 16);
}

/** Adds the biases to each row, and raises what is below `floor` to it. */
export function activate(values: usize, rows: usize, width: usize, biases: usize, floor: f32): void {
  const least = f32x4.splat(floor);
  for (let row: usize = 0, at = values; row < rows; row++) {
    for (let bias = biases; bias < biases + width * 4; bias += 16, at += 16) {
      v128.store(at, f32x4.pmax(f32x4.add(v128.load(at), v128.load(bias)), least));
    }
  }
}

/** Adds each row of `values` back onto the places that `multiply` would read it from, four at a time. */
export function spread(
  rowAddresses: usize,
  rows: usize,
  columnOffsets: usize,
  columns: usize,
  values: usize,
  shift: isize,
): void {
  for (let row: usize = 0, from = values; row < rows; row++) {
    const start = load<usize>(rowAddresses + row * 4) + shift;
    for (let column: usize = 0; column < columns; column += 4, from += 16) {
      const to = start + load<usize>(columnOffsets + column * 4);
      v128.store(to, f32x4.add(v128.load(to), v128.load(from)));
    }
  }
}

/** Clears the errors of the values that `activate` cut off. */
export function gate(errors: usize, values: usize, count: usize): void {
  for (let at: usize = 0; at < count * 4; at += 16) {
    v128.store(errors + at, v128.and(v128.load(errors + at), f32x4.gt(v128.load(values + at), f32x4.splat(0))));
  }
}
