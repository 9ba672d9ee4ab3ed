import { clamp, type Point } from '../../../contracts/geometry.ts';
import { quantile, range } from '../statistics.ts';
import type { Cells } from './cells.ts';
import { valueAt } from './plane.ts';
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

/** The weighted median of the shifts round a vertex, so that a digit or a missing line does not bend the grid. */
function shiftNear(lines: Ridge[][], line: number, along: number, usualDepth: number): number {
  const votes = [{ shift: 0, weight: 0.8 }];
  for (let beside = -2; beside <= 2; beside++) {
    for (let edge = -3; edge < 3; edge++) {
      const ridge = lines[line + beside]?.[along + edge];
      if (!ridge?.depth) continue;
      const nearness = BESIDE[Math.abs(beside)]! * ALONG[edge < 0 ? -1 - edge : edge]!;
      votes.push({ shift: ridge.shift, weight: nearness * clamp(ridge.depth / usualDepth, 0, 1) ** 2 });
    }
  }
  votes.sort((a, b) => a.shift - b.shift);
  let left = votes.reduce((sum, { weight }) => sum + weight, 0) / 2;
  return votes.find(({ weight }) => (left -= weight) <= 0)!.shift;
}
