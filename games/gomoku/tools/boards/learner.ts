import { WEIGHT_COUNT } from '../../see/board/layers.ts';
import { type FloatLayer, FloatNetwork } from './float-network.ts';
import type { Dice } from './pictures/dice.ts';

const MOMENTUM = 0.9;
const SCALE_MEMORY = 0.99;
const WEIGHT_DECAY = 0.02;

/** The arrays that carry a layer's error backwards. */
function scratchFor(network: FloatNetwork, { output, windows, taps, weights, biases }: FloatLayer) {
  const error = network.floats(output.length);
  return {
    error,
    errorRows: network.table(windows.length, (place) => error.byteOffset + 4 * place * biases.length),
    errorColumns: network.table(biases.length, (channel) => 4 * channel),
    transposed: network.floats(weights.length),
    weightSlopes: network.floats(weights.length),
    windowErrors: network.floats(windows.length * taps.length),
  };
}

/** Backpropagation and AdamW. */
export class Learner {
  readonly network: FloatNetwork;
  private readonly scratch: ReturnType<typeof scratchFor>[];
  private readonly slopes = new Float32Array(WEIGHT_COUNT);
  private readonly velocity = new Float32Array(WEIGHT_COUNT);
  private readonly scale = new Float32Array(WEIGHT_COUNT);
  private steps = 0;

  constructor(points: number, dice: Dice) {
    this.network = new FloatNetwork(points);
    this.scratch = this.network.layers.map((layer) => scratchFor(this.network, layer));
    for (const { weights, taps } of this.network.layers) {
      weights.set(weights.map(() => dice.around(Math.sqrt(6 / taps.length))));
    }
  }

  /** Adds an example to the next step, and returns its mean loss. Any of a point's answers is as good as another. */
  study(view: Float32Array, answers: number[][]): number {
    const { layers } = this.network;
    const { error } = this.scratch.at(-1)!;
    const width = layers.at(-1)!.biases.length;
    let loss = 0;
    this.network.run(view).forEach((odds, point) => {
      const right = answers[point]!;
      const share = right.reduce((sum, content) => sum + odds[content]!, 1e-30);
      loss -= Math.log(share);
      odds.forEach((p, content) => (error[point * width + content] = p - (right.includes(content) ? p / share : 0)));
    });
    for (let index = layers.length - 1; index >= 0; index--) {
      this.addSlopes(index);
      if (index > 0) this.passBack(index);
    }
    return loss / answers.length;
  }

  step(rate: number): void {
    const { slopes, velocity, scale } = this;
    const { weights } = this.network;
    this.steps++;
    const corrected = (rate * Math.sqrt(1 - SCALE_MEMORY ** this.steps)) / (1 - MOMENTUM ** this.steps);
    for (let i = 0; i < weights.length; i++) {
      velocity[i]! += (1 - MOMENTUM) * (slopes[i]! - velocity[i]!);
      scale[i]! += (1 - SCALE_MEMORY) * (slopes[i]! * slopes[i]! - scale[i]!);
      weights[i]! -= (corrected * velocity[i]!) / (Math.sqrt(scale[i]!) + 1e-6) + rate * WEIGHT_DECAY * weights[i]!;
    }
    slopes.fill(0);
  }

  private addSlopes(index: number): void {
    const { network, slopes } = this;
    const { windows, taps, weights, biases } = network.layers[index]!;
    const { error, weightSlopes } = this.scratch[index]!;
    const width = biases.length;
    network.multiply(taps, windows, error, width, weightSlopes);
    const first = (weights.byteOffset - network.weights.byteOffset) / 4;
    for (let i = 0; i < weights.length; i++) slopes[first + i]! += weightSlopes[i]!;
    for (let channel = 0; channel < width; channel++) {
      let sum = 0;
      for (let at = channel; at < error.length; at += width) sum += error[at]!;
      slopes[first + weights.length + channel]! += sum;
    }
  }

  private passBack(index: number): void {
    const { input, windows, taps, places, weights, biases } = this.network.layers[index]!;
    const { errorRows, errorColumns, transposed, windowErrors } = this.scratch[index]!;
    const [width, count] = [biases.length, taps.length];
    for (let tap = 0; tap < count; tap++) {
      for (let channel = 0; channel < width; channel++)
        transposed[channel * count + tap] = weights[tap * width + channel]!;
    }
    this.network.multiply(errorRows, errorColumns, transposed, count, windowErrors);
    const error = this.scratch[index - 1]!.error.fill(0);
    const { routines } = this.network;
    const shift = error.byteOffset - input.byteOffset;
    routines.spread(windows.byteOffset, places, taps.byteOffset, count, windowErrors.byteOffset, shift);
    routines.gate(error.byteOffset, input.byteOffset, error.length);
  }
}
