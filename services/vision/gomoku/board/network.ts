import { readFileSync } from 'node:fs';
import { shippedFile } from '../../../runtime/installation.ts';
import { CHANNELS, sidePxOf } from './top-view.ts';

/** What a point can hold, in the order of the network's outputs. */
export const CONTENTS = ['empty', 'black', 'white', 'foreign'] as const;
export type Content = (typeof CONTENTS)[number];

/** Unpadded convolutions. Together they step one point, and see 2.7 points' width. */
const SHAPES = [
  { kernel: 4, stride: 2, inputs: CHANNELS, outputs: 16 },
  { kernel: 3, stride: 2, inputs: 16, outputs: 24 },
  { kernel: 3, stride: 1, inputs: 24, outputs: 24 },
  { kernel: 5, stride: 3, inputs: 24, outputs: 48 },
  { kernel: 1, stride: 1, inputs: 48, outputs: 32 },
  // Vector code needs a multiple of 8; the outputs past `CONTENTS` are unused.
  { kernel: 1, stride: 1, inputs: 32, outputs: 8 },
];
export const WEIGHT_COUNT = SHAPES.reduce((sum, s) => sum + (s.kernel ** 2 * s.inputs + 1) * s.outputs, 0);

const PAGE_BYTES = 65_536;
const BYTES_PER_PIXEL = 256;

interface Core {
  memory: { buffer: ArrayBuffer; grow(pages: number): void };
  multiply(...addressesAndCounts: number[]): void;
  spread(...addressesAndCounts: number[]): void;
  gate(errors: number, values: number, count: number): void;
  activate(values: number, rows: number, width: number, biases: number, floor: number): void;
}

declare const WebAssembly: {
  Module: new (bytes: Buffer) => object;
  Instance: new (module: object) => { exports: Core };
};

export interface Layer {
  input: Float32Array;
  output: Float32Array;
  /** The address of each window in `input`, and the offset of each value in a window, in bytes. */
  windows: Int32Array;
  taps: Int32Array;
  /** How many of `windows` are real; the rest pad it to a multiple of 4. */
  places: number;
  weights: Float32Array;
  biases: Float32Array;
}

export const builtFile = (name: string): string => shippedFile('dist', 'services', 'vision', 'gomoku', 'board', name);

let compiled: object | undefined;

/** Tells what lies on each point of a top view that is `points` wide and high. */
export class Network {
  readonly weights: Float32Array;
  readonly layers: Layer[];
  readonly core = new WebAssembly.Instance((compiled ??= new WebAssembly.Module(readFileSync(builtFile('core.wasm')))))
    .exports;
  private freeAddress = PAGE_BYTES;

  constructor(readonly points: number) {
    let side = sidePxOf(points);
    // Growing later would detach the arrays. Pages that are never touched cost nothing.
    this.core.memory.grow(Math.ceil((side ** 2 * BYTES_PER_PIXEL + WEIGHT_COUNT * 16) / PAGE_BYTES) + 1);
    this.weights = this.floats(WEIGHT_COUNT);
    let input = this.floats(side ** 2 * CHANNELS);
    let used = 0;
    const nextWeights = (count: number) => this.weights.subarray(used, (used += count));
    this.layers = SHAPES.map(({ kernel, stride, inputs, outputs }) => {
      const across = (side - kernel) / stride + 1;
      const places = across ** 2;
      const windows = this.table(4 * Math.ceil(places / 4), (at) => {
        const [x, y] = [at % across, Math.floor(at / across) % across];
        return input.byteOffset + 4 * (y * side + x) * stride * inputs;
      });
      const run = kernel * inputs;
      const taps = this.table(kernel * run, (at) => 4 * (Math.floor(at / run) * side * inputs + (at % run)));
      const [weights, biases] = [nextWeights(taps.length * outputs), nextWeights(outputs)];
      const layer = { input, output: this.floats(windows.length * outputs), windows, taps, places, weights, biases };
      [input, side] = [layer.output, across];
      return layer;
    });
  }

  /** For each point, by rows, the probability of each of `CONTENTS`. */
  run(topView: ArrayLike<number>): number[][] {
    this.layers[0]!.input.set(topView);
    const last = this.layers.at(-1)!;
    for (const { windows, taps, weights, biases, output } of this.layers) {
      this.multiply(windows, taps, weights, biases.length, output);
      const floor = output === last.output ? -Infinity : 0;
      this.core.activate(output.byteOffset, windows.length, biases.length, biases.byteOffset, floor);
    }
    return Array.from({ length: last.places }, (_, point) =>
      softmax(CONTENTS.map((_, content) => last.output[point * last.biases.length + content]!)),
    );
  }

  /** See core/index.ts. Every array must come from `floats` or `table`. */
  multiply(rows: Int32Array, columns: Int32Array, right: Float32Array, width: number, out: Float32Array): void {
    const left = [rows.byteOffset, rows.length, columns.byteOffset, columns.length];
    this.core.multiply(...left, right.byteOffset, width, out.byteOffset);
  }

  floats(count: number): Float32Array {
    return new Float32Array(this.core.memory.buffer, this.reserve(count), count);
  }

  table(count: number, entry: (index: number) => number): Int32Array {
    const table = new Int32Array(this.core.memory.buffer, this.reserve(count), count);
    for (let index = 0; index < count; index++) table[index] = entry(index);
    return table;
  }

  private reserve(count: number): number {
    const address = this.freeAddress;
    this.freeAddress += 16 * Math.ceil(count / 4);
    return address;
  }
}

function softmax(scores: number[]): number[] {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}
