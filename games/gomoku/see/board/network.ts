import { bytesFor, type Layer, layOut, oddsFrom } from './layers.ts';
import { VectorCore } from '../../../../lib/imaging/vector/vector-core.ts';

/** What stands for 1 among the values, and among the weights (see core/convolve.ts). */
const VALUE_UNIT = 2 ** 9;
const WEIGHT_UNIT = 2 ** 12;
const NO_FLOOR = -(2 ** 15);

/** Tells what lies on each point of a top view. It counts in 16-bit integers, which is twice as quick as in floats. */
export class Network {
  private readonly core: VectorCore;
  private readonly layers: (Layer<Int16Array> & ReturnType<typeof inIntegers>)[];

  constructor(points: number, trained: Float32Array) {
    const core = (this.core = new VectorCore(bytesFor(points)));
    this.layers = layOut(core, points, (count) => core.shorts(count)).map((layer) => ({
      ...layer,
      ...inIntegers(core, layer, trained.subarray(layer.firstWeight)),
    }));
  }

  /** For each point, by rows, the probability of each of `CONTENTS`. */
  run(topView: Float32Array): number[][] {
    const { input } = this.layers[0]!;
    for (let at = 0; at < input.length; at++) input[at] = topView[at]! * VALUE_UNIT;
    const last = this.layers.at(-1)!;
    for (const { windows, pairs, weights, biases, outputs, output } of this.layers) {
      const read = [windows.byteOffset, windows.length, pairs.byteOffset, pairs.length];
      const floor = output === last.output ? NO_FLOOR : 0;
      this.core.routines.convolve(...read, weights.byteOffset, biases.byteOffset, outputs, output.byteOffset, floor);
    }
    return oddsFrom(last, VALUE_UNIT);
  }
}

function inIntegers(core: VectorCore, { taps, outputs }: Layer<Int16Array>, trained: Float32Array) {
  const weights = core.shorts(taps.length * outputs);
  for (let tap = 0; tap < taps.length; tap++) {
    for (let output = 0; output < outputs; output++) {
      const odd = tap % 2;
      weights[(tap - odd) * outputs + 2 * output + odd] = Math.round(trained[tap * outputs + output]! * WEIGHT_UNIT);
    }
  }
  // The half makes the shift that follows round to the nearest.
  const biases = core.table(outputs, (at) => (trained[weights.length + at]! * VALUE_UNIT + 0.5) * WEIGHT_UNIT);
  return { weights, biases, pairs: core.table(taps.length / 2, (pair) => taps[2 * pair]!) };
}
