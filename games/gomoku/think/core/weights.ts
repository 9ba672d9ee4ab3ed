// The layout of a weights file: 32-bit floats, in the order of the offsets below.
import { FEATURES, shapeOfFeature, SHAPES } from './shapes';

/** The numbers that describe a point. The first half is one colour's view of it, and the second the other's. */
export const WIDTH = 32;
export const HALF = WIDTH / 2;
/** The numbers whose index has this bit are squared, which multiplies the lines that cross at a point. */
export const SQUARED = 8;
export const HIDDEN = 32;
/** Brings sums over the whole board near 1. */
export const POOL_SCALE: f32 = 0.125;
/** Distances from an earlier move count up to this, on each axis. */
const FAR = 5;
const OFFSETS = (FAR + 1) * (FAR + 1);

/** By feature: what an own line adds to a point. An opposing line adds the same with the halves swapped. */
export const EMBEDDING = 0;
/** By input, and last the bias: a weight for each hidden unit. */
export const TO_HIDDEN = EMBEDDING + FEATURES * WIDTH;
/** By hidden unit, and last the bias: a weight for each number of a point. */
export const TO_POLICY = TO_HIDDEN + (WIDTH + 1) * HIDDEN;
/** By the last move and the one before it, and a point's offset from it. */
export const NEARNESS = TO_POLICY + (HIDDEN + 1) * WIDTH;
/** By hidden unit, and last the bias. */
export const TO_VALUE = NEARNESS + 2 * OFFSETS;
/** What a point's lines must add up to before a number of either view counts. Never negative. */
export const THRESHOLDS = TO_VALUE + HIDDEN + 1;
export const WEIGHT_COUNT = THRESHOLDS + HALF;

export const weights = changetype<StaticArray<f32>>(memory.data(WEIGHT_COUNT * 4, 16));

export function weightsAddress(): usize {
  return changetype<usize>(weights);
}

/** A feature's weights are a correction to those of its shape, so that rare lines learn from common ones. */
export function embeddingOf(feature: i32, lane: i32): f32 {
  const own = weights[EMBEDDING + feature * WIDTH + lane];
  return feature < SHAPES ? own : own + weights[EMBEDDING + i32(shapeOfFeature[feature]) * WIDTH + lane];
}

/** The index of the weight for a point's offset from the last move (age 0) or the one before (age 1). */
export function nearnessIndex(age: i32, cell: i32, earlier: i32): i32 {
  const dx = min(abs((cell & 31) - (earlier & 31)), FAR);
  const dy = min(abs((cell >> 5) - (earlier >> 5)), FAR);
  return NEARNESS + age * OFFSETS + max(dx, dy) * (FAR + 1) + min(dx, dy);
}

export function addressOf(floats: StaticArray<f32>, index: i32): usize {
  return changetype<usize>(floats) + usize(index << 2);
}

/** outputs = the last row of the matrix + inputs × its other rows. `outputCount` is a multiple of 16. */
export function applyLayer(
  matrix: i32,
  inputs: StaticArray<f32>,
  inputCount: i32,
  outputs: StaticArray<f32>,
  outputCount: i32,
): void {
  for (let first = 0; first < outputCount; first += 16) {
    const bias = addressOf(weights, matrix + inputCount * outputCount + first);
    let a = v128.load(bias);
    let b = v128.load(bias, 16);
    let c = v128.load(bias, 32);
    let d = v128.load(bias, 48);
    let row = addressOf(weights, matrix + first);
    for (let input = 0; input < inputCount; input++, row += usize(outputCount << 2)) {
      const factor = v128.load32_splat(addressOf(inputs, input));
      a = f32x4.add(a, f32x4.mul(factor, v128.load(row)));
      b = f32x4.add(b, f32x4.mul(factor, v128.load(row, 16)));
      c = f32x4.add(c, f32x4.mul(factor, v128.load(row, 32)));
      d = f32x4.add(d, f32x4.mul(factor, v128.load(row, 48)));
    }
    const to = addressOf(outputs, first);
    v128.store(to, a);
    v128.store(to, b, 16);
    v128.store(to, c, 32);
    v128.store(to, d, 48);
  }
}

export function sumOfLanes(lanes: v128): f32 {
  return (
    f32x4.extract_lane(lanes, 0) +
    f32x4.extract_lane(lanes, 1) +
    f32x4.extract_lane(lanes, 2) +
    f32x4.extract_lane(lanes, 3)
  );
}

/** Fills `hidden`, and returns the log-odds of a win for the colour whose view comes first in `pooled`. */
export function valueOf(pooled: StaticArray<f32>, hidden: StaticArray<f32>): f32 {
  inline.always(applyLayer(TO_HIDDEN, pooled, WIDTH, hidden, HIDDEN));
  let sum = f32x4.splat(0);
  for (let unit = 0; unit < HIDDEN; unit += 4) {
    const active = f32x4.pmax(v128.load(addressOf(hidden, unit)), f32x4.splat(0));
    v128.store(addressOf(hidden, unit), active);
    sum = f32x4.add(sum, f32x4.mul(active, v128.load(addressOf(weights, TO_VALUE + unit))));
  }
  return sumOfLanes(sum) + weights[TO_VALUE + HIDDEN];
}
