import { distance, fitHomography, mapQuad, type Quad, rectangle } from '../../../../contracts/messages/geometry.ts';
import { type GridSize, MAX_GRID_SIDE } from '../../../../contracts/pictures/grid-size.ts';
import { median, quantile, range, robustLine } from '../../../../lib/geometry/statistics.ts';
import type { Mat } from '../../../../lib/imaging/opencv.ts';
import { rectify } from '../../../../lib/imaging/rectify.ts';
import { zeros } from '../pixels/plane.ts';

export interface Grid extends GridSize {
  corners: Quad;
}

export interface Lattice extends Grid {
  /** How much stronger its weaker lines are than the middles of its cells: 0 not at all, 1 infinitely. */
  clarity: number;
}

const MIN_CELLS = 4;
const MIN_CELL_PX = 6;
const STRIPS = 12;
/** An outline is the border's outer edge, so the lattice starts this many cells inside it. */
const BORDERS = [0, 0.07, 0.14];
/** Keeps a clean, blank picture from having a ratio of nothing to nothing. */
const EVIDENCE_FLOOR = 0.05;

/** Counts the rows and columns inside an outline, each on its own, and finds where their lines really lie. */
export function fitLattice(grey: Mat, outline: Quad, size?: GridSize): Lattice {
  const [a, b, c, d] = outline;
  const across = Math.round((distance(a, b) + distance(d, c)) / 2);
  const down = Math.round((distance(a, d) + distance(b, c)) / 2);
  // Small grids are enlarged, so that a line's position is not rounded to a good part of a cell.
  const zoom = Math.max(1, Math.round(400 / Math.max(across, down)));
  const [width, height] = [across * zoom, down * zoom];
  const pixels = rectify(grey, outline, width, height, 0);

  const counts = (px: number, known?: number) =>
    known ? [known] : range(Math.min(MAX_GRID_SIDE, Math.floor(px / MIN_CELL_PX)) - MIN_CELLS + 1, MIN_CELLS);
  const columns = bestComb(lineEvidence(pixels, width, 1, height, width, zoom), counts(across, size?.width));
  const rows = bestComb(lineEvidence(pixels, height, width, width, 1, zoom), counts(down, size?.height));

  const inner = rectangle(columns.end - columns.start, rows.end - rows.start, columns.start, rows.start);
  return {
    width: columns.cells,
    height: rows.cells,
    corners: mapQuad(inner, fitHomography(rectangle(width, height), outline)),
    clarity: Math.min(columns.clarity, rows.clarity),
  };
}

/**
 * For each position along one axis, how much of a line or an edge runs across the picture there. Averaging
 * within a strip first removes noise and moire; the square root lets a faint line that runs all the way
 * outweigh a strong edge that does not.
 */
function lineEvidence(pixels: Buffer, length: number, step: number, breadth: number, stride: number, gap: number) {
  const evidence = zeros(length);
  for (let strip = 0; strip < STRIPS; strip++) {
    const [first, end] = [Math.floor((strip * breadth) / STRIPS), Math.floor(((strip + 1) * breadth) / STRIPS)];
    const profile = stripProfile(pixels, length, step, stride, first, end);
    for (let at = gap; at < length - gap; at++) {
      const before = profile[at - gap]!;
      const after = profile[at + gap]!;
      evidence[at]! += Math.sqrt(Math.abs(after - before) / (Math.max(before, after) + 20)) / STRIPS;
    }
  }
  return evidence;
}

/** The mean of the lines from `first` to before `end`, which lie `stride` bytes apart and have a pixel at each `step`. */
export function stripProfile(
  pixels: Buffer,
  length: number,
  step: number,
  stride: number,
  first: number,
  end: number,
): Float32Array {
  const profile = zeros(length);
  for (let at = 0; at < length; at++) {
    let sum = 0;
    for (let from = first * stride + at * step, left = end - first; left > 0; left--, from += stride)
      sum += pixels[from]!;
    profile[at] = sum / (end - first);
  }
  return profile;
}

interface Comb {
  cells: number;
  start: number;
  end: number;
  clarity: number;
}

/** Too many teeth leave some without a line, and too few leave lines between them: both cost clarity. */
function bestComb(evidence: Float32Array, counts: number[]): Comb {
  const strongest = (centre: number, reach: number) => {
    let most = 0;
    const end = Math.min(evidence.length, centre + reach);
    for (let at = Math.max(0, Math.floor(centre - reach)); at < end; at++) most = Math.max(most, evidence[at]!);
    return most;
  };
  const combs = counts.flatMap((cells) =>
    BORDERS.map((border): Comb => {
      const pitch = evidence.length / (cells + 2 * border);
      const start = border * pitch;
      const lines = range(cells - 1, 1).map((line) => strongest(start + line * pitch, Math.max(1.5, 0.1 * pitch)));
      const middles = range(cells).map((cell) => strongest(start + (cell + 0.5) * pitch, 0.2 * pitch));
      const [on, off] = [quantile(lines, 0.15), median(middles)];
      return { cells, start, end: evidence.length - start, clarity: (on - off) / (on + off + EVIDENCE_FLOOR) };
    }),
  );
  return centreOnLines(
    evidence,
    combs.reduce((best, comb) => (comb.clarity > best.clarity ? comb : best)),
  );
}

function centreOnLines(evidence: Float32Array, comb: Comb): Comb {
  if (comb.clarity <= 0 || comb.cells < MIN_CELLS) return comb;
  const pitch = (comb.end - comb.start) / comb.cells;
  const reach = Math.max(2, Math.round(0.18 * pitch));
  const position = robustLine(
    range(comb.cells - 1, 1).map((line) => {
      const near = range(2 * reach, Math.round(comb.start + line * pitch) - reach);
      const weights = near.map((at) => (evidence[at] ?? 0) ** 4 + 1e-12);
      const total = weights.reduce((sum, weight) => sum + weight);
      return [line, near.reduce((sum, at, i) => sum + (at + 0.5) * weights[i]!, 0) / total] as const;
    }),
  );
  return { ...comb, start: position(0), end: position(comb.cells) };
}
