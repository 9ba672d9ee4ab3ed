import { range, softmax } from '../../../../lib/geometry/statistics.ts';
import { CHANNELS, sidePxOf } from './top-view.ts';
import type { VectorCore } from '../../../../lib/imaging/vector/vector-core.ts';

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

export interface Layer<Values> {
  input: Values;
  output: Values;
  /** The address of each window in `input`, and the offset of each value in a window, in bytes. */
  windows: Int32Array;
  taps: Int32Array;
  /** How many of `windows` are real; the rest pad it to a multiple of 4. */
  places: number;
  /** In a file of weights: a row of outputs for each tap, and then the biases. */
  firstWeight: number;
  outputs: number;
}

/** The layers for a top view that is `points` wide and high. `allocate` makes arrays in the core's memory. */
export function layOut<Values extends Float32Array | Int16Array>(
  core: VectorCore,
  points: number,
  allocate: (count: number) => Values,
): Layer<Values>[] {
  let side = sidePxOf(points);
  let input = allocate(side ** 2 * CHANNELS);
  let firstWeight = 0;
  const bytes = input.BYTES_PER_ELEMENT;
  return SHAPES.map(({ kernel, stride, inputs, outputs }) => {
    const across = (side - kernel) / stride + 1;
    const places = across ** 2;
    const windows = core.table(4 * Math.ceil(places / 4), (at) => {
      const [x, y] = [at % across, Math.floor(at / across) % across];
      return input.byteOffset + bytes * (y * side + x) * stride * inputs;
    });
    const run = kernel * inputs;
    const taps = core.table(kernel * run, (at) => bytes * (Math.floor(at / run) * side * inputs + (at % run)));
    const layer = { input, output: allocate(windows.length * outputs), windows, taps, places, firstWeight, outputs };
    [input, side] = [layer.output, across];
    firstWeight += (taps.length + 1) * outputs;
    return layer;
  });
}

/** Room for the layers, and for what training adds to them. */
export const bytesFor = (points: number): number => sidePxOf(points) ** 2 * 256 + WEIGHT_COUNT * 16;

/** For each point, by rows, the probability of each of `CONTENTS`. An output of `unit` is a score of 1. */
export const oddsFrom = ({ places, output, outputs }: Layer<Float32Array | Int16Array>, unit = 1): number[][] =>
  range(places).map((point) => softmax(CONTENTS.map((_, content) => output[point * outputs + content]! / unit)));
