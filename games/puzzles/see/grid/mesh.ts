import { clamp, type Point } from '../../../../contracts/messages/geometry.ts';
import { quantile, range } from '../../../../lib/geometry/statistics.ts';
import type { Cells } from './cells.ts';
import { valueAt } from '../pixels/plane.ts';
import { type Ridge, ridgeAt } from './ridges.ts';

/** Bends the grid onto its lines, which no perspective fits on creased paper or through a cheap lens. */
export function fitMesh(cells: Cells, searchSteps: number): Cells {
  const { width, height } = cells;
  const down = range(width + 1).map((x) => range(height).map((y) => ridgeAt(cells, [x, y + 0.5], searchSteps)));
  const across = range(height + 1).map((y) => range(width).map((x) => ridgeAt(cells, [x + 0.5, y], searchSteps)));
  const usualDepth =
    quantile(
      [...down, ...across].flat().map(({ depth }) => depth),
      0.6,
    ) + 0.01;
  const vertices = range(height + 1).flatMap((y) => range(width + 1).map((x): Point => [x, y]));
  const dx = Float32Array.from(vertices, ([x, y]) => shiftNear(down, x, y, usualDepth));
  const dy = Float32Array.from(vertices, ([x, y]) => shiftNear(across, y, x, usualDepth));
  return cells.remapped(cells, ([x, y]) => [
    x + valueAt(dx, width + 1, height + 1, x + 0.5, y + 0.5),
    y + valueAt(dy, width + 1, height + 1, x + 0.5, y + 0.5),
  ]);
}

/** How much the ridges one and more steps from a vertex have to say about it: on the lines beside it, and along its own. */
const BESIDE = [3, 1, 0.25];
const ALONG = [1, 0.4, 0.15];

const MOST_VOTES = 1 + 5 * 6;
/** Kept in the order of the shifts. */
const shifts = new Float64Array(MOST_VOTES);
const weights = new Float64Array(MOST_VOTES);

/** The weighted median of the shifts round a vertex, so that a digit or a missing line does not bend the grid. */
function shiftNear(lines: Ridge[][], line: number, along: number, usualDepth: number): number {
  shifts[0] = 0;
  let total = (weights[0] = 0.8);
  let votes = 1;
  for (let other = Math.max(0, line - 2); other < Math.min(lines.length, line + 3); other++) {
    const ridges = lines[other]!;
    for (let edge = Math.max(0, along - 3); edge < Math.min(ridges.length, along + 3); edge++) {
      const { depth, shift } = ridges[edge]!;
      if (!depth) continue;
      let at = votes++;
      for (; at > 0 && shifts[at - 1]! > shift; at--) {
        shifts[at] = shifts[at - 1]!;
        weights[at] = weights[at - 1]!;
      }
      const nearness = BESIDE[Math.abs(other - line)]! * ALONG[edge < along ? along - 1 - edge : edge - along]!;
      shifts[at] = shift;
      total += weights[at] = nearness * clamp(depth / usualDepth, 0, 1) ** 2;
    }
  }
  let middle = 0;
  for (let left = total / 2 - weights[0]; left > 0; left -= weights[middle]!) middle++;
  return shifts[middle]!;
}
