import { rounded } from '../../../../contracts/messages/geometry.ts';
import { type Random, seededRandom } from '../../../../lib/geometry/random.ts';
import { FEATURES, featuresOf } from '../../see/digits/features.ts';
import { CHARACTERS, FIRST_LAYER, HIDDEN, infer, WEIGHTS } from '../../see/digits/network.ts';
import { drawExample } from './examples.ts';
import type { Font } from './fonts.ts';

const LEARNING_RATE = 0.008;
/** Drawing an example costs more than learning from it, so each is used about this many times. */
const USES = 3;
const POOL = 60_000;
const REPORT_EVERY = 50_000;
const TEST_EXAMPLES = 5000;

interface Example {
  features: Float32Array;
  label: number;
}

function example(fonts: Font[], random: Random): Example {
  const { label, window } = drawExample(fonts[Math.floor(random.next() * fonts.length)]!, random);
  return { features: featuresOf(window), label: CHARACTERS.indexOf(label) };
}

/** Stochastic gradient descent on the cross-entropy, at a rate that falls to nothing. */
export function train(fonts: Font[], steps: number, seed: number, report: (step: number, loss: number) => void) {
  const random = seededRandom(seed);
  const weights = Float32Array.from({ length: WEIGHTS }, () => random.between(-0.1, 0.1));
  const pool: Example[] = [];
  let loss = 0;
  for (let step = 0; step < steps; step++) {
    const isFresh = step < POOL || step % USES === 0;
    const slot = step < POOL ? step : Math.floor(random.next() * POOL);
    if (isFresh) pool[slot] = example(fonts, random);
    loss += learn(weights, pool[slot]!, LEARNING_RATE * (1 - step / steps));
    if ((step + 1) % REPORT_EVERY > 0) continue;
    report(step + 1, loss / REPORT_EVERY);
    loss = 0;
  }
  return weights;
}

/** Returns the loss before the step. */
function learn(weights: Float32Array, { features, label }: Example, rate: number): number {
  const { hidden, odds } = infer(weights, features);
  if (odds[label]! > 0.995) return 0;
  const blame = new Float32Array(HIDDEN);
  odds.forEach((odd, output) => {
    const error = odd - Number(output === label);
    const first = FIRST_LAYER + output * (HIDDEN + 1);
    for (let unit = 0; unit < HIDDEN; unit++) blame[unit]! += error * weights[first + unit]!;
    nudge(weights, first, hidden, -rate * error);
  });
  for (let unit = 0; unit < HIDDEN; unit++) {
    if (hidden[unit]! > 0) nudge(weights, unit * (FEATURES + 1), features, -rate * blame[unit]!);
  }
  return -Math.log(odds[label]! + 1e-9);
}

function nudge(weights: Float32Array, first: number, inputs: Float32Array, by: number): void {
  for (let at = 0; at < inputs.length; at++) weights[first + at]! += by * inputs[at]!;
  weights[first + inputs.length]! += by;
}

/** The share of fresh, damaged examples that are named rightly. */
export function accuracy(weights: Float32Array, fonts: Font[], count = TEST_EXAMPLES): number {
  const random = seededRandom(-1);
  const right = Array.from({ length: count }, () => example(fonts, random)).filter(({ features, label }) => {
    const { odds } = infer(weights, features);
    return odds[label] === Math.max(...odds);
  });
  return rounded(right.length / count, 3);
}
