import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Placed } from '../../../lib/imaging/overlay.ts';
import { SIDES } from '../rules/parts/arms.ts';
import { EDGES, WALL } from '../rules/signs.ts';
import { jointsOf, type Wiring } from '../rules/parts/wires.ts';
import { inCells, stroke } from './overlay/drawings.ts';

/** From each cell's tile and each edge's wall. The app draws a border that does not wrap as one wall all round. */
export function wiringOf(digits: string[], edges: string[], { width, height }: GridSize): Wiring | undefined {
  const tiles = digits.map((tile) => parseInt(tile, 16));
  const barred = new Set(EDGES({ width, height }).flatMap((edge, at) => (edges[at] === WALL ? [String(edge)] : [])));
  const walls = tiles.map(() => 0);
  const joints = jointsOf({ width, height, walls, wraps: true });
  const barsOn = joints.map(({ middles }) => middles.filter((middle) => barred.has(String(middle))).length);
  if (joints.some(({ middles }, at) => barsOn[at]! % middles.length !== 0)) return undefined;
  const wraps = joints.some(({ middles }, at) => middles.length === 2 && barsOn[at] === 0);
  joints.forEach(({ cell, sides }, at) => {
    if (barsOn[at] === 1 || (wraps && barsOn[at] === 2)) walls[cell]! += sides[0];
  });
  return { width, height, tiles, walls, wraps };
}

export const drawWires = (solution: string[]): Placed[] =>
  inCells(solution, (tile) =>
    SIDES.map(({ bit, step: [dx, dy] }) => (parseInt(tile, 16) & bit ? stroke([dx / 2, dy / 2], 0.1) : '')).join(''),
  );
