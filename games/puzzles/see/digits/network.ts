import { softmax } from '../../../../lib/geometry/statistics.ts';
import { FEATURES } from './features.ts';

/** Stands for all that is no upright, centred character: a gap, a blot, a digit on its side. */
export const JUNK = '?';
export const CHARACTERS = [...'0123456789abcdefg+-×÷', JUNK];
export const HIDDEN = 160;

/** Each unit has a weight for each input, and then a bias. */
export const FIRST_LAYER = HIDDEN * (FEATURES + 1);
export const WEIGHTS = FIRST_LAYER + CHARACTERS.length * (HIDDEN + 1);

/** A perceptron with one hidden layer. The odds are in the order of `CHARACTERS`, and sum to 1. */
export function infer(weights: Float32Array, features: Float32Array): { hidden: Float32Array; odds: number[] } {
  const hidden = new Float32Array(HIDDEN);
  for (let unit = 0; unit < HIDDEN; unit++) hidden[unit] = Math.max(0, weigh(weights, unit * (FEATURES + 1), features));
  return { hidden, odds: oddsOf(weights, hidden) };
}

export const oddsOf = (weights: Float32Array, hidden: Float32Array): number[] =>
  softmax(CHARACTERS.map((_, unit) => weigh(weights, FIRST_LAYER + unit * (HIDDEN + 1), hidden)));

/** Four sums at once let the processor overlap them; both layers have a multiple of four inputs. */
function weigh(weights: Float32Array, first: number, inputs: Float32Array): number {
  let a = weights[first + inputs.length]!;
  let b = 0;
  let c = 0;
  let d = 0;
  for (let at = 0; at < inputs.length; at += 4) {
    a += weights[first + at]! * inputs[at]!;
    b += weights[first + at + 1]! * inputs[at + 1]!;
    c += weights[first + at + 2]! * inputs[at + 2]!;
    d += weights[first + at + 3]! * inputs[at + 3]!;
  }
  return a + b + c + d;
}

/** On disk a weight is a 16-bit little-endian count of these steps. */
const STEP = 1 / 4096;

export const unpackWeights = (bytes: Buffer): Float32Array =>
  Float32Array.from({ length: WEIGHTS }, (_, at) => bytes.readInt16LE(2 * at) * STEP);

export function packWeights(weights: Float32Array): Buffer {
  const bytes = Buffer.alloc(2 * WEIGHTS);
  weights.forEach((weight, at) => bytes.writeInt16LE(Math.round(weight / STEP), 2 * at));
  return bytes;
}
