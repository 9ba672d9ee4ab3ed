// Reads the paper. A mark counts only if its shape explains the ink, and the ink covers the shape.
import { between, distance, Failure, type Point, quantile, range } from 'tablehand';
import type { Stroke } from 'tablehand/play';
import { frameTask, levelsOf, patchOf, type See } from 'tablehand/see';
import { readSheet } from './index.ts';
import { centreOf, GRID, MARKS } from './shapes.ts';

const CELL_PX = 40;
/** Of 255. */
const DARKEST_PAPER = 90;

/** The dark pixels, in the grid's units. Each cell is measured against its own paper, so that a shadow is no ink. */
function inkOn(levels: number[][]): Point[] {
  return range(9).flatMap((cell) => {
    const [left, top] = [(cell % 3) * CELL_PX, Math.floor(cell / 3) * CELL_PX];
    const pixels = range(CELL_PX, top).flatMap((y) => range(CELL_PX, left).map((x): Point => [x, y]));
    const paper = quantile(
      pixels.map(([x, y]) => levels[y]![x]!),
      0.8,
    );
    if (paper < DARKEST_PAPER) throw new Failure('no-grid', 'Lay white paper in the middle of the table.');
    const dark = pixels.filter(([x, y]) => levels[y]![x]! < 0.75 * paper);
    return dark.map(([x, y]): Point => [(x + 0.5) / CELL_PX, (y + 0.5) / CELL_PX]);
  });
}

const pointsAlong = (stroke: Stroke) =>
  stroke.slice(1).flatMap((to, from) => range(21).map((step) => between(stroke[from]!, to, step / 20)));

const liesOn = (points: Point[], others: Point[], reach: number) =>
  points.filter((point) => others.some((other) => distance(point, other) < reach)).length >= 0.9 * points.length;

function markIn(cell: number, allInk: Point[]): string {
  const [across, down] = centreOf(cell);
  // The cell's rim belongs to the grid's lines.
  const ink = allInk.filter(([x, y]) => Math.max(Math.abs(x - across), Math.abs(y - down)) < 0.4);
  if (ink.length < 6) return '.';
  // People draw large or small, and off centre, so the ink is stretched to fill the square of the shapes.
  const [xs, ys] = [ink.map(([x]) => x), ink.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  if (Math.min(width, height) < 0.25) return '?';
  const stretched = ink.map(([x, y]): Point => [(2 * (x - left)) / width - 1, (2 * (y - top)) / height - 1]);
  const fits = (shape: Point[]) => liesOn(stretched, shape, 0.3) && liesOn(shape, stretched, 0.3);
  return (['X', 'O'] as const).find((mark) => fits(MARKS[mark].flatMap(pointsAlong))) ?? '?';
}

export default {
  tasks: [
    frameTask(readSheet, async (bytes, { corners }) => {
      const ink = inkOn(levelsOf(await patchOf(bytes, corners, 3 * CELL_PX)));
      const cells = range(9).map((cell) => markIn(cell, ink));
      return { lines: GRID.map((line) => liesOn(pointsAlong(line), ink, 0.1)), cells: cells.join('') };
    }),
  ],
} satisfies See;
