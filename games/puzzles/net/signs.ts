import { range } from '../../../lib/geometry/statistics.ts';
import { DOWN, RIGHT } from '../rules/arms.ts';
import { edgesOf } from '../rules/edges.ts';
import { EMPTY } from '../rules/grid.ts';
import { CELLS, defineSigns, EDGES, markAt, WALL } from '../rules/signs.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { LOCKED, parseId } from './rules.ts';

/** For each edge, whose right or lower side it is. Opposite borders are one and the same. */
export const sidesOfEdges = ({ width, height }: GridSize): { cell: number; bit: number }[] =>
  edgesOf({ width, height }).map(({ middle: [x, y] }) => ({
    cell: ((Math.ceil(y) + height - 1) % height) * width + ((Math.ceil(x) + width - 1) % width),
    bit: Number.isInteger(x) ? RIGHT : DOWN,
  }));

const TILES = range(16).map((arms) => (arms === 0 ? EMPTY : arms.toString(16)));

export default defineSigns({
  layers: {
    tile: { places: CELLS, classes: TILES },
    lock: { places: CELLS, classes: [EMPTY, LOCKED], marks: [LOCKED] },
    barrier: { places: EDGES, classes: [EMPTY, WALL] },
  },
  shown(id, marks) {
    const { tiles, barriers, ...size } = parseId(id);
    return {
      tile: tiles.map((arms) => TILES[arms]!),
      lock: tiles.map((_, cell) => markAt(marks, cell)),
      barrier: sidesOfEdges(size).map(({ cell, bit }) => (barriers[cell]! & bit ? WALL : EMPTY)),
    };
  },
});
