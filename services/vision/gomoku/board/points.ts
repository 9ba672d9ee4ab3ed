import { readFileSync } from 'node:fs';
import type { Mapping } from '../../../../contracts/geometry.ts';
import { builtFile, type Content, CONTENTS, Network } from './network.ts';
import { raised } from './parallax.ts';
import { type Pixels, topView, type ViewedGrid } from './top-view.ts';

export interface Reading {
  content: Content;
  confidence: number;
}

const MAX_NETWORKS_KEPT = 4;

let weights: Float32Array | undefined;
const networks = new Map<number, Network>();

function networkFor(points: number): Network {
  if (!networks.has(points)) {
    if (networks.size >= MAX_NETWORKS_KEPT) networks.clear();
    const network = new Network(points);
    network.weights.set((weights ??= new Float32Array(new Uint8Array(readFileSync(builtFile('weights.bin'))).buffer)));
    networks.set(points, network);
  }
  return networks.get(points)!;
}

export const isStone = (reading: Reading | undefined): boolean =>
  reading?.content === 'black' || reading?.content === 'white';

export const shifted =
  (toPixel: Mapping, columns: number, rows: number): Mapping =>
  ([column, row]) =>
    toPixel([column + columns, row + rows]);

/** What lies on each point, by rows. */
export function readPoints(pixels: Pixels, grid: ViewedGrid): Reading[] {
  const view = topView(pixels, { ...grid, toPixel: raised(grid.toPixel, grid.points, pixels) });
  return networkFor(grid.points)
    .run(view)
    .map((odds) => {
      const confidence = Math.max(...odds);
      return { content: CONTENTS[odds.indexOf(confidence)] ?? 'foreign', confidence };
    });
}
