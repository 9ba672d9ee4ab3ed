import { readFileSync } from 'node:fs';
import { VectorCore } from '../../../../lib/imaging/vector/vector-core.ts';
import { FEATURES } from './features.ts';
import { HIDDEN, oddsOf, unpackWeights } from './network.ts';

/** The vector routine takes this many windows at once. */
const BATCH = 4;
/** The last input is always 1, for the bias. */
const INPUTS = FEATURES + 1;

/** The trained network. Its first layer, which is nearly all the work, runs in the board reader's vector routine. */
export class Classifier {
  private readonly weights = unpackWeights(readFileSync(new URL('weights.bin', import.meta.url)));
  private readonly core = new VectorCore(4 * (INPUTS + BATCH) * (HIDDEN + BATCH + 1));
  private readonly inputs = this.core.floats(BATCH * INPUTS).fill(1);
  private readonly hidden = this.core.floats(BATCH * HIDDEN);
  private readonly rows = this.core.table(BATCH, (row) => this.inputs.byteOffset + 4 * row * INPUTS);
  private readonly columns = this.core.table(INPUTS, (column) => 4 * column);
  private readonly firstLayer = this.core.floats(INPUTS * HIDDEN);

  constructor() {
    for (let at = 0; at < INPUTS * HIDDEN; at++)
      this.firstLayer[at] = this.weights[(at % HIDDEN) * INPUTS + Math.floor(at / HIDDEN)]!;
  }

  /** For each window's features, the odds of each of `CHARACTERS`. */
  run(windows: Float32Array[]): number[][] {
    const { inputs, hidden, rows, columns, firstLayer } = this;
    const odds: number[][] = [];
    for (let first = 0; first < windows.length; first += BATCH) {
      const batch = windows.slice(first, first + BATCH);
      batch.forEach((features, row) => inputs.set(features, row * INPUTS));
      const left = [rows.byteOffset, BATCH, columns.byteOffset, INPUTS];
      this.core.routines.multiply(...left, firstLayer.byteOffset, HIDDEN, hidden.byteOffset);
      for (let at = 0; at < batch.length * HIDDEN; at++) hidden[at] = Math.max(0, hidden[at]!);
      batch.forEach((_, row) => odds.push(oddsOf(this.weights, hidden.subarray(row * HIDDEN, (row + 1) * HIDDEN))));
    }
    return odds;
  }
}
