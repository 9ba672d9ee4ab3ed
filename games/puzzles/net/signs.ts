import { barriersOf, CELLS, defineSigns, EDGES, EMPTY, marksOn, pick, WALL } from '../kit/index.ts';
import { LOCKED, parseId } from './rules.ts';

const TILES = [EMPTY, ...'123456789abcdef'];

export default defineSigns(parseId, {
  layers: {
    tile: { places: CELLS, classes: TILES },
    lock: marksOn(CELLS, [LOCKED]),
    barrier: { places: EDGES, classes: [EMPTY, WALL] },
  },
  shown: (puzzle) => ({ tile: pick(TILES, puzzle.tiles), barrier: barriersOf(puzzle) }),
});
