import { EMPTY } from '../rules/grid.ts';
import { CELLS, defineSigns, EDGES, WALL } from '../rules/signs.ts';
import { jointsOf } from '../rules/parts/wires.ts';
import { parseId, sourceOf } from './rules.ts';

export const SOURCE = 'S';

export default defineSigns({
  layers: {
    tile: { places: CELLS, classes: [...'0123456789abcdef'] },
    source: { places: CELLS, classes: [EMPTY, SOURCE] },
    wall: { places: EDGES, classes: [EMPTY, WALL] },
  },
  shown(id) {
    const puzzle = parseId(id);
    const walls = new Set(jointsOf(puzzle).flatMap(({ middles, isOpen }) => (isOpen ? [] : middles.map(String))));
    return {
      tile: puzzle.tiles.map((tile) => tile.toString(16)),
      source: puzzle.tiles.map((_, cell) => (cell === sourceOf(puzzle) ? SOURCE : EMPTY)),
      wall: EDGES(puzzle).map((middle) => (walls.has(String(middle)) ? WALL : EMPTY)),
    };
  },
});
