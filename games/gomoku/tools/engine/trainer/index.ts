// Gradients of the engine's network, in floating point, and the Adam step. This folder is AssemblyScript.
import { cellAt, contentOf, features, size, stoneCell, stoneCount } from '../../../think/core/board';
import { candidatesAt, chooseCandidates } from '../../../think/core/moves';
import { FEATURES, FIVE, shapeOfFeature, SHAPES } from '../../../think/core/shapes';
import { plainWin, threatsOnBoard } from '../../../think/core/threats';
import {
  addressOf,
  applyLayer,
  EMBEDDING,
  embeddingOf,
  HALF,
  HIDDEN,
  nearnessIndex,
  POOL_SCALE,
  SQUARED,
  sumOfLanes,
  THRESHOLDS,
  TO_HIDDEN,
  TO_POLICY,
  TO_VALUE,
  valueOf,
  WEIGHT_COUNT,
  weights,
  WIDTH,
} from '../../../think/core/weights';

export { cellAt, play } from '../../../think/core/board';
export { clear } from '../../../think/core/network';
export { WEIGHT_COUNT, weightsAddress } from '../../../think/core/weights';

/** How much a wrong move counts beside a wrong value. */
const POLICY_WEIGHT: f32 = 0.25;
const WEIGHT_DECAY: f32 = 0.02;
const MAX_POINTS = 512;

function floats(address: usize): StaticArray<f32> {
  return changetype<StaticArray<f32>>(address);
}

const gradient = floats(memory.data(WEIGHT_COUNT * 4, 16));
const momentum = floats(memory.data(WEIGHT_COUNT * 4));
const variance = floats(memory.data(WEIGHT_COUNT * 4));
let steps = 0;

/** A row for each feature of the colour to move, and then for each of its opponent's. */
const rows = floats(memory.data(2 * FEATURES * WIDTH * 4, 64));
const rowGradients = floats(memory.data(2 * FEATURES * WIDTH * 4, 64));

// By empty point of the position at hand.
const cells = changetype<StaticArray<i32>>(memory.data(MAX_POINTS * 4));
const firstRow = changetype<StaticArray<i32>>(memory.data((MAX_POINTS + 1) * 4));
const rowsUsed = changetype<StaticArray<i32>>(memory.data(MAX_POINTS * 8 * 4));
const activations = floats(memory.data(MAX_POINTS * WIDTH * 4, 64));
const likelihoods = floats(memory.data(MAX_POINTS * 4));
let pointCount = 0;

const pooled = floats(memory.data(WIDTH * 4, 16));
const hidden = floats(memory.data(HIDDEN * 4, 16));
const policy = floats(memory.data(WIDTH * 4, 16));
const pooledGradient = floats(memory.data(WIDTH * 4, 16));
const hiddenGradient = floats(memory.data(HIDDEN * 4, 16));
const policyGradient = floats(memory.data(WIDTH * 4, 16));

// Sums over the positions since `resetLosses`.
export let positions = 0;
export let valueLoss: f64 = 0;
export let policyLoss: f64 = 0;

export function resetLosses(): void {
  positions = 0;
  valueLoss = 0;
  policyLoss = 0;
}

function lanesAt(values: StaticArray<f32>, index: i32): v128 {
  return v128.load(addressOf(values, index));
}

function addLanes(values: StaticArray<f32>, index: i32, lanes: v128): void {
  v128.store(addressOf(values, index), f32x4.add(lanesAt(values, index), lanes));
}

function addScaled(to: StaticArray<f32>, at: i32, from: StaticArray<f32>, start: i32, count: i32, factor: f32): void {
  for (let i = 0; i < count; i += 4) addLanes(to, at + i, f32x4.mul(lanesAt(from, start + i), f32x4.splat(factor)));
}

function dot(a: StaticArray<f32>, start: i32, b: StaticArray<f32>, count: i32): f32 {
  let sum = f32x4.splat(0);
  for (let i = 0; i < count; i += 4) sum = f32x4.add(sum, f32x4.mul(lanesAt(a, start + i), lanesAt(b, i)));
  return sumOfLanes(sum);
}

function wipe(values: StaticArray<f32>, count: i32): void {
  memory.fill(changetype<usize>(values), 0, count * 4);
}

/** Call whenever the weights have changed. */
export function prepareRows(): void {
  for (let feature = 1; feature < FEATURES; feature++) {
    for (let lane = 0; lane < WIDTH; lane++) {
      const weight = embeddingOf(feature, lane);
      rows[feature * WIDTH + lane] = weight;
      rows[(FEATURES + feature) * WIDTH + (lane ^ HALF)] = weight;
    }
  }
}

function listPoints(colour: i32): void {
  let used = 0;
  pointCount = 0;
  for (let row = 0; row < size; row++) {
    for (let cell = cellAt(0, row); cell < cellAt(size, row); cell++) {
      if (contentOf(cell) !== 0) continue;
      for (let direction = 0; direction < 4; direction++) {
        const both = rotr(features[(cell << 2) | direction], colour << 4);
        rowsUsed[used] = (both & 511) * WIDTH;
        used += i32((both & 511) !== 0);
        rowsUsed[used] = (FEATURES + (both >> 16)) * WIDTH;
        used += i32(both >> 16 !== 0);
      }
      if (used === firstRow[pointCount] && !candidatesAt(0).has(cell)) continue;
      cells[pointCount++] = cell;
      firstRow[pointCount] = used;
    }
  }
}

function activate(at: i32, lane: i32, sum: v128): void {
  const positive = f32x4.pmax(sum, f32x4.splat(0));
  const active = lane & SQUARED ? f32x4.mul(positive, positive) : positive;
  v128.store(addressOf(activations, at + lane), active);
  addLanes(pooled, lane, f32x4.mul(active, f32x4.splat(POOL_SCALE)));
}

function poolPoints(): void {
  wipe(pooled, WIDTH);
  for (let point = 0; point < pointCount; point++) {
    for (let lane = 0; lane < WIDTH; lane += 16) {
      let a = f32x4.neg(lanesAt(weights, THRESHOLDS + (lane % HALF)));
      let b = f32x4.neg(lanesAt(weights, THRESHOLDS + (lane % HALF) + 4));
      let c = f32x4.neg(lanesAt(weights, THRESHOLDS + (lane % HALF) + 8));
      let d = f32x4.neg(lanesAt(weights, THRESHOLDS + (lane % HALF) + 12));
      for (let used = firstRow[point]; used < firstRow[point + 1]; used++) {
        const row = addressOf(rows, rowsUsed[used] + lane);
        a = f32x4.add(a, v128.load(row));
        b = f32x4.add(b, v128.load(row, 16));
        c = f32x4.add(c, v128.load(row, 32));
        d = f32x4.add(d, v128.load(row, 48));
      }
      inline.always(activate(point * WIDTH, lane, a));
      inline.always(activate(point * WIDTH, lane + 4, b));
      inline.always(activate(point * WIDTH, lane + 8, c));
      inline.always(activate(point * WIDTH, lane + 12, d));
    }
  }
}

function nearnessTo(age: i32, point: i32): i32 {
  return nearnessIndex(age, cells[point], stoneCell(stoneCount - 1 - age));
}

/** Leaves in `likelihoods` the loss's gradient by each point's rank. */
function rankPoints(bestCell: i32): void {
  applyLayer(TO_POLICY, hidden, HIDDEN, policy, WIDTH);
  let total: f32 = 0;
  for (let point = 0; point < pointCount; point++) {
    likelihoods[point] = 0;
    if (!candidatesAt(0).has(cells[point])) continue;
    const nearness = weights[nearnessTo(0, point)] + weights[nearnessTo(1, point)];
    likelihoods[point] = Mathf.exp(
      max<f32>(-40, min<f32>(60, dot(activations, point * WIDTH, policy, WIDTH) + nearness)),
    );
    total += likelihoods[point];
  }
  for (let point = 0; point < pointCount; point++) {
    const isBest = cells[point] === bestCell;
    if (isBest) policyLoss -= Math.log(f64(likelihoods[point]) / total);
    const error = likelihoods[point] / total - f32(isBest);
    // Tiny errors teach nothing, and subnormal numbers are slow.
    likelihoods[point] = abs(error) < 1e-5 ? 0 : POLICY_WEIGHT * error;
  }
}

/** Adds a layer's own gradient, and writes that of its inputs. */
function backThroughLayer(
  matrix: i32,
  inputs: StaticArray<f32>,
  inputGradient: StaticArray<f32>,
  inputCount: i32,
  outputGradient: StaticArray<f32>,
  outputCount: i32,
): void {
  for (let input = 0; input < inputCount; input++) {
    addScaled(gradient, matrix + input * outputCount, outputGradient, 0, outputCount, inputs[input]);
    inputGradient[input] = dot(weights, matrix + input * outputCount, outputGradient, outputCount);
  }
  addScaled(gradient, matrix + inputCount * outputCount, outputGradient, 0, outputCount, 1);
}

function backThroughHeads(valueError: f32): void {
  wipe(policyGradient, WIDTH);
  for (let point = 0; point < pointCount; point++) {
    if (likelihoods[point] === 0) continue;
    addScaled(policyGradient, 0, activations, point * WIDTH, WIDTH, likelihoods[point]);
    gradient[nearnessTo(0, point)] += likelihoods[point];
    gradient[nearnessTo(1, point)] += likelihoods[point];
  }
  backThroughLayer(TO_POLICY, hidden, hiddenGradient, HIDDEN, policyGradient, WIDTH);
  addScaled(gradient, TO_VALUE, hidden, 0, HIDDEN, valueError);
  gradient[TO_VALUE + HIDDEN] += valueError;
  addScaled(hiddenGradient, 0, weights, TO_VALUE, HIDDEN, valueError);
  for (let unit = 0; unit < HIDDEN; unit++) if (hidden[unit] <= 0) hiddenGradient[unit] = 0;
  backThroughLayer(TO_HIDDEN, pooled, pooledGradient, WIDTH, hiddenGradient, HIDDEN);
}

function pointGradient(point: i32, lane: i32): v128 {
  const throughPool = f32x4.mul(lanesAt(pooledGradient, lane), f32x4.splat(POOL_SCALE));
  const throughRank = f32x4.mul(lanesAt(policy, lane), f32x4.splat(likelihoods[point]));
  const both = f32x4.add(throughPool, throughRank);
  const active = lanesAt(activations, point * WIDTH + lane);
  if (lane & SQUARED) return f32x4.mul(f32x4.add(both, both), f32x4.sqrt(active));
  return v128.and(both, f32x4.gt(active, f32x4.splat(0)));
}

function addToRow(at: i32, a: v128, b: v128, c: v128, d: v128): void {
  addLanes(rowGradients, at, a);
  addLanes(rowGradients, at + 4, b);
  addLanes(rowGradients, at + 8, c);
  addLanes(rowGradients, at + 12, d);
}

/** No line has feature 0, so its row gathers the gradient of the thresholds. */
function backThroughPoints(): void {
  for (let point = 0; point < pointCount; point++) {
    for (let lane = 0; lane < WIDTH; lane += 16) {
      const a = inline.always(pointGradient(point, lane));
      const b = inline.always(pointGradient(point, lane + 4));
      const c = inline.always(pointGradient(point, lane + 8));
      const d = inline.always(pointGradient(point, lane + 12));
      inline.always(addToRow(lane, a, b, c, d));
      for (let used = firstRow[point]; used < firstRow[point + 1]; used++) {
        inline.always(addToRow(rowsUsed[used] + lane, a, b, c, d));
      }
    }
  }
}

/** Measures the loss on the board as it stands and, if `isLearning`, adds its gradient. */
export function study(colour: i32, winChance: f32, bestCell: i32, isLearning: bool): void {
  const own = threatsOnBoard(colour);
  const opposing = threatsOnBoard(colour ^ 1);
  // The search never asks the network about these.
  if ((own | opposing) & FIVE || plainWin(colour, own, opposing)) return;
  chooseCandidates(colour, own, opposing, 0);
  candidatesAt(0).add(bestCell);

  listPoints(colour);
  poolPoints();
  const logOdds = max<f32>(-15, min<f32>(15, valueOf(pooled, hidden)));
  rankPoints(bestCell);
  positions++;
  valueLoss += Math.log1p(Math.exp(logOdds)) - winChance * logOdds;
  if (!isLearning) return;
  backThroughHeads(1 / (1 + Mathf.exp(-logOdds)) - winChance);
  backThroughPoints();
}

function gatherRowGradients(): void {
  for (let feature = 1; feature < FEATURES; feature++) {
    const shape = feature < SHAPES ? 0 : i32(shapeOfFeature[feature]);
    for (let lane = 0; lane < WIDTH; lane += 4) {
      const opposing = lanesAt(rowGradients, (FEATURES + feature) * WIDTH + (lane ^ HALF));
      const sum = f32x4.add(lanesAt(rowGradients, feature * WIDTH + lane), opposing);
      addLanes(gradient, EMBEDDING + feature * WIDTH + lane, sum);
      if (shape) addLanes(gradient, EMBEDDING + shape * WIDTH + lane, sum);
    }
  }
  for (let lane = 0; lane < WIDTH; lane++) gradient[THRESHOLDS + (lane % HALF)] -= rowGradients[lane];
  wipe(rowGradients, 2 * FEATURES * WIDTH);
}

/** Moves the weights against the gradient that has been added up, and starts a new one. */
export function step(rate: f32): void {
  gatherRowGradients();
  steps++;
  const corrected = (rate * Mathf.sqrt(1 - Mathf.pow(0.995, f32(steps)))) / (1 - Mathf.pow(0.9, f32(steps)));
  for (let i = 0; i < WEIGHT_COUNT; i++) {
    // The small terms keep the averages of unused weights from decaying into subnormal numbers.
    momentum[i] = 0.9 * momentum[i] + 0.1 * gradient[i] + 1e-20;
    variance[i] = 0.995 * variance[i] + 0.005 * gradient[i] * gradient[i] + 1e-20;
    weights[i] -= (corrected * momentum[i]) / (Mathf.sqrt(variance[i]) + 1e-3) + rate * WEIGHT_DECAY * weights[i];
  }
  // A point with no stone in sight must stay at 0.
  for (let i = THRESHOLDS; i < THRESHOLDS + HALF; i++) weights[i] = max(weights[i], 0);
  wipe(gradient, WEIGHT_COUNT);
  prepareRows();
}
