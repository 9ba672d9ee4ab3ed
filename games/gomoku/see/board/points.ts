import { readFileSync } from 'node:fs';
import type { Mapping } from '../../../../contracts/messages/geometry.ts';
import type { Pixels } from '../../../../lib/imaging/pixels.ts';
import { type Content, CONTENTS } from './layers.ts';
import { Network } from './network.ts';
import { raised } from './parallax.ts';
import { topView, turnedAt, type ViewedGrid } from './top-view.ts';

export interface Reading {
  content: Content;
  confidence: number;
  /** The probability of a stone of either colour. */
  stone: number;
}

export const BEYOND_DOUBT = 0.9;
/** The network errs in other places when it sees the board turned, so a point in doubt is read again. */
const FURTHER_LOOKS = [
  { below: 0.97, quarters: [2] },
  { below: 0.85, quarters: [1, 3] },
];
/** What the odds of a content shrink by where the lines rule it out. The network may miss them, if they are faint. */
const DESPITE_LINES = 0.03;

let weights: Float32Array | undefined;
/** By width, of which there are under fifty. */
const networks = new Map<number, Network>();

function networkFor(points: number): Network {
  if (!networks.has(points)) {
    weights ??= new Float32Array(new Uint8Array(readFileSync(new URL('weights.bin', import.meta.url))).buffer);
    networks.set(points, new Network(points, weights));
  }
  return networks.get(points)!;
}

export const isStone = (reading: Reading | undefined): boolean =>
  reading?.content === 'black' || reading?.content === 'white';

export const shifted =
  (toPixel: Mapping, columns: number, rows: number): Mapping =>
  ([column, row]) =>
    toPixel([column + columns, row + rows]);

const viewOf = (pixels: Pixels, grid: ViewedGrid) =>
  topView(pixels, { ...grid, toPixel: raised(grid.toPixel, grid.points, pixels) });

function readingOf(odds: number[]): Reading {
  const highest = Math.max(...odds);
  const [total, [, black = 0, white = 0]] = [odds.reduce((sum, p) => sum + p), odds];
  return {
    content: CONTENTS[odds.indexOf(highest)] ?? 'foreign',
    confidence: highest / total,
    stone: (black + white) / total,
  };
}

/** Roughly what lies on each point, by rows. */
export const glanceAtPoints = (pixels: Pixels, grid: ViewedGrid): Reading[] =>
  networkFor(grid.points).run(viewOf(pixels, grid)).map(readingOf);

/** What lies on each point of a board, by rows. `ruledOut` tells what would have hidden the lines that were seen there. */
export function readPoints(pixels: Pixels, grid: ViewedGrid, ruledOut: (index: number) => Content[]): Reading[] {
  const weighed = (odds: number[], index: number) =>
    readingOf(odds.map((p, at) => (ruledOut(index).includes(CONTENTS[at]!) ? p * DESPITE_LINES : p)));
  const view = viewOf(pixels, grid);
  return networkFor(grid.points)
    .run(view)
    .map((odds, index) => {
      let reading = weighed(odds, index);
      const looks = [odds];
      for (const { below, quarters } of FURTHER_LOOKS) {
        if (reading.confidence >= below) break;
        for (const turn of quarters) looks.push(...networkFor(1).run(turnedAt(view, grid.points, index, turn)));
        const together = (content: number) => looks.reduce((product, look) => product * look[content]!, 1);
        reading = weighed(
          CONTENTS.map((_, content) => together(content) ** (1 / looks.length)),
          index,
        );
      }
      return reading;
    });
}
