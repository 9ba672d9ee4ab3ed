import { EMPTY } from '../rules/grid.ts';
import { CELLS, defineSigns, EDGES, markAt, WALL } from '../rules/signs.ts';
import { jointsOf } from '../rules/parts/wires.ts';
import { LOCKED, parseId } from './rules.ts';

const TILES = [EMPTY, ...'123456789abcdef'];

export default defineSigns({
  layers: {
    tile: { places: CELLS, classes: TILES },
    lock: { places: CELLS, classes: [EMPTY, LOCKED], marks: [LOCKED] },
    barrier: { places: EDGES, classes: [EMPTY, WALL] },
  },
  shown(id, marks) {
    const puzzle = parseId(id);
    const walls = new Set(jointsOf(puzzle).flatMap(({ middles, isOpen }) => (isOpen ? [] : middles.map(String))));
    return {
      tile: puzzle.tiles.map((arms) => TILES[arms]!),
      lock: puzzle.tiles.map((_, cell) => markAt(marks, cell)),
      barrier: EDGES(puzzle).map((middle) => (walls.has(String(middle)) ? WALL : EMPTY)),
    };
  },
});
