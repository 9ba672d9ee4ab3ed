// The learned evaluation and move ordering. Each empty point sums the embeddings of its eight lines (four for each
// colour) and keeps what passes a threshold, half of it squared. The total over the board feeds one hidden layer, which gives the value of the
// position and the weights by which the points are ranked. The sums are updated from the board's journal.
import {
  CELLS,
  changedLine,
  shapeBoard,
  featuresAfter,
  featuresBefore,
  firstChange,
  hash,
  MAX_CHANGES,
  MAX_STONES,
  stoneCell,
  stoneCount,
  undo,
} from './board';
import { FEATURES } from './shapes';
import {
  addressOf,
  applyLayer,
  embeddingOf,
  HALF,
  HIDDEN,
  nearnessIndex,
  POOL_SCALE,
  SQUARED,
  THRESHOLDS,
  TO_POLICY,
  valueOf,
  weights,
  WIDTH,
} from './weights';

/** Scores, and the ranks of moves, are log-odds times this. */
const SCORE_SCALE: f32 = 200;
export const MAX_EVALUATION = 5000;

// Points are summed in 16-bit fixed point.
const POINT_SCALE: f32 = 128;
const POLICY_BITS = 9;
const POLICY_SCALE: f32 = (f32(1 << POLICY_BITS) * SCORE_SCALE) / POINT_SCALE;
const POINT_BYTES = WIDTH * 2;

/** By colour and feature, with black's view first. */
const embeddings = memory.data(2 * FEATURES * POINT_BYTES, 64);
/** A point's sums after each change in the journal, which makes taking back cheap; at 0, those of an untouched point. */
const sums = memory.data((1 + MAX_CHANGES) * POINT_BYTES, 64);
/** By cell: the offset of its latest sums. */
const versionOf = changetype<StaticArray<i32>>(memory.data(CELLS * 4));
const versionBefore = changetype<StaticArray<i32>>(memory.data(MAX_CHANGES * 4));
/** By the number of stones: the total over the board, in 32 bits. */
const totals = memory.data((MAX_STONES + 1) * WIDTH * 4, 64);
/** How many of the board's stones the sums include. */
let stonesSeen = 0;
/** The position that `hidden` describes. */
let lastPosition: u64 = 0;
let lastScore = 0;

const pooled = changetype<StaticArray<f32>>(memory.data(WIDTH * 4, 16));
const hidden = changetype<StaticArray<f32>>(memory.data(HIDDEN * 4, 16));
const policy = changetype<StaticArray<f32>>(memory.data(WIDTH * 4, 16));
const fixedPolicy = memory.data(POINT_BYTES, 16);
/** By age, and the difference between two cells. */
const nearness = changetype<StaticArray<i16>>(memory.data(2 * 2 * CELLS * 2));

/** Call once, on an empty board, when the weights are in place. */
export function prepareNetwork(): void {
  for (let feature = 1; feature < FEATURES; feature++) {
    for (let lane = 0; lane < WIDTH; lane++) {
      const weight = i16(nearest(embeddingOf(feature, lane) * POINT_SCALE));
      store<i16>(embeddingAt(0, feature) + usize(lane * 2), weight);
      store<i16>(embeddingAt(1, feature) + usize((lane ^ HALF) * 2), weight);
    }
  }
  for (let lane = 0; lane < WIDTH; lane++) {
    store<i16>(sums + usize(lane * 2), i16(nearest(-max(weights[THRESHOLDS + (lane % HALF)], 0) * POINT_SCALE)));
  }
  const centre = CELLS / 2 + 16;
  for (let at = 0; at < 4 * CELLS; at++) {
    const cell = centre + (at % (2 * CELLS)) - CELLS;
    nearness[at] = i16(nearest(weights[nearnessIndex(at / (2 * CELLS), cell, centre)] * SCORE_SCALE));
  }
}

function embeddingAt(colour: i32, feature: i32): usize {
  return embeddings + usize((colour * FEATURES + feature) * POINT_BYTES);
}

function embeddingLanes(colour: i32, feature: i32, lane: usize): v128 {
  return v128.load(embeddingAt(colour, feature) + lane);
}

function pointAt(cell: i32): usize {
  return sums + usize(versionOf[cell]);
}

/** What eight sums of a point count for. `lane` is their offset in bytes. */
function activate(lanes: v128, lane: usize): v128 {
  const positive = i16x8.max_s(lanes, i16x8.splat(0));
  if (!(lane & (2 * SQUARED))) return positive;
  // The product drops 15 bits, so 4 more on each side bring it back to POINT_SCALE.
  const widened = i16x8.shl(positive, 4);
  return i16x8.q15mulr_sat_s(widened, widened);
}

/** Swaps one line's features for others, in eight numbers of a point. Returns what that adds to the total. */
function replace(from: usize, to: usize, removed: i32, added: i32, lane: usize): v128 {
  const before = v128.load(from + lane);
  const black = i16x8.sub(embeddingLanes(0, added & 511, lane), embeddingLanes(0, removed & 511, lane));
  const white = i16x8.sub(embeddingLanes(1, added >> 16, lane), embeddingLanes(1, removed >> 16, lane));
  const after = i16x8.add(before, i16x8.add(black, white));
  v128.store(to + lane, after);
  return i16x8.sub(inline.always(activate(after, lane)), inline.always(activate(before, lane)));
}

/** Writes eight numbers of the next total. The new stone's own point drops out of it. */
function carryTotal(stone: i32, lane: usize, gained: v128): void {
  const change = i16x8.sub(gained, activate(v128.load(pointAt(stoneCell(stone)) + lane), lane));
  const total = totals + usize(stone * WIDTH * 4) + lane * 2;
  v128.store(total + WIDTH * 4, i32x4.add(v128.load(total), i32x4.extend_low_i16x8_s(change)));
  v128.store(total + WIDTH * 4, i32x4.add(v128.load(total, 16), i32x4.extend_high_i16x8_s(change)), 16);
}

/** Applies a stone's changes to the sums. */
function see(stone: i32): void {
  let a = i16x8.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let change = firstChange[stone], end = firstChange[stone + 1]; change < end; change++) {
    const removed = featuresBefore[change];
    const added = featuresAfter[change];
    const cell = changedLine[change] >> 2;
    const from = pointAt(cell);
    versionBefore[change] = versionOf[cell];
    versionOf[cell] = (change + 1) * POINT_BYTES;
    const to = sums + usize((change + 1) * POINT_BYTES);
    a = i16x8.add(a, inline.always(replace(from, to, removed, added, 0)));
    b = i16x8.add(b, inline.always(replace(from, to, removed, added, 16)));
    c = i16x8.add(c, inline.always(replace(from, to, removed, added, 32)));
    d = i16x8.add(d, inline.always(replace(from, to, removed, added, 48)));
  }
  inline.always(carryTotal(stone, 0, a));
  inline.always(carryTotal(stone, 16, b));
  inline.always(carryTotal(stone, 32, c));
  inline.always(carryTotal(stone, 48, d));
}

/** Takes the last stone off the board, and out of the sums if they have seen it. */
export function takeBack(): void {
  if (stonesSeen === stoneCount) {
    const end = firstChange[stonesSeen--];
    for (let change = firstChange[stonesSeen]; change < end; change++) {
      versionOf[changedLine[change] >> 2] = versionBefore[change];
    }
  }
  undo();
}

export function clear(size: i32, rule: i32): void {
  while (stoneCount > 0) takeBack();
  shapeBoard(size, rule);
}

/** The score of the position for the colour to move. */
export function evaluate(colour: i32): i32 {
  if (lastPosition === hash + colour && stonesSeen === stoneCount) return lastScore;
  for (; stonesSeen < stoneCount; stonesSeen++) see(stonesSeen);
  const total = totals + usize(stoneCount * WIDTH * 4);
  for (let lane = 0; lane < WIDTH; lane += 4) {
    const lanes = f32x4.convert_i32x4_s(v128.load(total + usize(lane << 2)));
    v128.store(addressOf(pooled, lane ^ (colour * HALF)), f32x4.mul(lanes, f32x4.splat(POOL_SCALE / POINT_SCALE)));
  }
  lastPosition = hash + colour;
  lastScore = max(-MAX_EVALUATION, min(MAX_EVALUATION, i32(valueOf(pooled, hidden) * SCORE_SCALE)));
  return lastScore;
}

function fixedPolicyAt(lane: i32): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(v128.load(addressOf(policy, lane)), f32x4.splat(POLICY_SCALE)));
}

/** Readies `rankOf` for the position that was evaluated last. */
export function prepareRanks(colour: i32): void {
  inline.always(applyLayer(TO_POLICY, hidden, HIDDEN, policy, WIDTH));
  for (let lane = 0; lane < WIDTH; lane += 8) {
    const narrowed = i16x8.narrow_i32x4_s(fixedPolicyAt(lane), fixedPolicyAt(lane + 4));
    v128.store(fixedPolicy + usize((lane ^ (colour * HALF)) << 1), narrowed);
  }
}

function rankLanes(point: usize, lane: usize): v128 {
  return i32x4.dot_i16x8_s(inline.always(activate(v128.load(point + lane), lane)), v128.load(fixedPolicy + lane));
}

/** How likely a move is to be the best, as a logarithm with an arbitrary zero. */
export function rankOf(cell: i32, last: i32, beforeLast: i32): i32 {
  const point = pointAt(cell);
  const blackView = i32x4.add(inline.always(rankLanes(point, 0)), inline.always(rankLanes(point, 16)));
  const whiteView = i32x4.add(inline.always(rankLanes(point, 32)), inline.always(rankLanes(point, 48)));
  let sum = i32x4.add(blackView, whiteView);
  sum = i32x4.add(sum, i32x4.shuffle(sum, sum, 2, 3, 0, 1));
  const own = (i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1)) >> POLICY_BITS;
  return own + nearness[CELLS + cell - last] + nearness[3 * CELLS + cell - beforeLast];
}
