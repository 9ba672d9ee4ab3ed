import { bytesFor, type Layer, layOut, oddsFrom, WEIGHT_COUNT } from '../../see/board/layers.ts';
import { VectorCore } from '../../../../lib/imaging/vector/vector-core.ts';

export type FloatLayer = Layer<Float32Array> & { weights: Float32Array; biases: Float32Array };

/** The board reader's network as it is trained. */
export class FloatNetwork extends VectorCore {
  readonly weights = this.floats(WEIGHT_COUNT);
  readonly layers: FloatLayer[];

  constructor(points: number) {
    super(bytesFor(points));
    this.layers = layOut(this, points, (count) => this.floats(count)).map((layer) => {
      const firstBias = layer.firstWeight + layer.taps.length * layer.outputs;
      const weights = this.weights.subarray(layer.firstWeight, firstBias);
      return { ...layer, weights, biases: this.weights.subarray(firstBias, firstBias + layer.outputs) };
    });
  }

  run(topView: Float32Array): number[][] {
    this.layers[0]!.input.set(topView);
    const last = this.layers.at(-1)!;
    for (const { windows, taps, weights, biases, output } of this.layers) {
      this.multiply(windows, taps, weights, biases.length, output);
      const floor = output === last.output ? -Infinity : 0;
      this.routines.activate(output.byteOffset, windows.length, biases.length, biases.byteOffset, floor);
    }
    return oddsFrom(last);
  }

  /** See core/training.ts. Every array must come from `floats` or `table`. */
  multiply(rows: Int32Array, columns: Int32Array, right: Float32Array, width: number, out: Float32Array): void {
    const left = [rows.byteOffset, rows.length, columns.byteOffset, columns.length];
    this.routines.multiply(...left, right.byteOffset, width, out.byteOffset);
  }
}
