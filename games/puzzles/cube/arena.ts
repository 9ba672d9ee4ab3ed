// The squares or triangles that a solid rolls on. Each of their sides is 1 long.
import { centroid } from '../../../contracts/messages/geometry.ts';
import { type GridSize, type Point, range } from '../kit/index.ts';
import { type Mesh, meshOf } from '../rules/parts/mesh.ts';

export const ROW = Math.sqrt(3) / 2;

export interface Arena extends GridSize, Mesh {
  centres: Point[];
  /** Of a row, which is one grid unit. */
  rowHeight: number;
}

export const squareAt = (x: number, y: number): Point[] => [
  [x, y],
  [x + 1, y],
  [x + 1, y + 1],
  [x, y + 1],
];

/** `x` is that of its tip. Clockwise. */
export function triangleAt(x: number, row: number, tip: 'up' | 'down'): Point[] {
  const [tipY, baseY, half] = tip === 'up' ? [row, row + 1, 0.5] : [row + 1, row, -0.5];
  return [
    [x, tipY * ROW],
    [x + half, baseY * ROW],
    [x - half, baseY * ROW],
  ];
}

const arenaOf = (cells: Point[][], size: GridSize, rowHeight: number): Arena => ({
  ...size,
  ...meshOf(cells),
  centres: cells.map(centroid),
  rowHeight,
});

export function squares(width: number, height: number): Arena {
  const cells = range(height).flatMap((y) => range(width).map((x) => squareAt(x, y)));
  return arenaOf(cells, { width, height }, 1);
}

/** A hexagon whose sides are by turns as long as its `top` and its `bottom`. In a row, those that point down come first. */
export function triangles(top: number, bottom: number): Arena {
  const side = top + bottom;
  const lengthAt = (line: number) => side - Math.abs(line - bottom);
  const along = (line: number) => range(lengthAt(line), (side - lengthAt(line) + 1) / 2);
  const cells = range(side).flatMap((row) => [
    ...along(row).map((x) => triangleAt(x, row, 'down')),
    ...along(row + 1).map((x) => triangleAt(x, row, 'up')),
  ]);
  return arenaOf(cells, { width: side, height: side }, ROW);
}
