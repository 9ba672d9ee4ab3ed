import { barriersOf, CELLS, defineSigns, EDGES, EMPTY, WALL } from '../kit/index.ts';
import { parseId, sourceOf } from './rules.ts';

export const SOURCE = 'S';

export default defineSigns(parseId, {
  layers: {
    tile: { places: CELLS, classes: [...'0123456789abcdef'] },
    source: { places: CELLS, classes: [EMPTY, SOURCE] },
    wall: { places: EDGES, classes: [EMPTY, WALL] },
  },
  shown: (puzzle) => ({
    tile: puzzle.tiles.map((tile) => tile.toString(16)),
    source: puzzle.tiles.map((_, cell) => (cell === sourceOf(puzzle) ? SOURCE : EMPTY)),
    wall: barriersOf(puzzle),
  }),
});
