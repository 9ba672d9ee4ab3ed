// What is drawn, in the grid's units: a cell is 1 wide, and (0, 0) is the grid's top left corner.
import { type Point, radians, range, rotate } from 'tablehand';
import type { Stroke } from 'tablehand/play';
import type { Mark } from './rules.ts';

const line = (from: Point, to: Point): Stroke => [from, to];

export const GRID = [line([1, 0], [1, 3]), line([2, 3], [2, 0]), line([3, 1], [0, 1]), line([0, 2], [3, 2])];

/** Each fills the square from -1 to 1. */
export const MARKS: Record<Mark, Stroke[]> = {
  X: [line([-1, -1], [1, 1]), line([1, -1], [-1, 1])],
  O: [range(17).map((step) => rotate([1, 0], radians(step * 22.5)))],
};

export const centreOf = (cell: number): Point => [(cell % 3) + 0.5, Math.floor(cell / 3) + 0.5];

export function markIn(cell: number, mark: Mark): Stroke[] {
  const [across, down] = centreOf(cell);
  return MARKS[mark].map((stroke) => stroke.map(([x, y]) => [across + x / 4, down + y / 4]));
}
