import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns } from '../rules/signs.ts';
import { parseId, WAYS } from './rules.ts';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, CLUE], box: centred(0.78, 0.56) },
    pointer: { places: CELLS, classes: [EMPTY, ...WAYS] },
  },
  shown(id) {
    const { tiles, turns } = parseId(id);
    return { cell: cluesOrMarks(tiles), pointer: tiles.map((_, cell) => (turns ? WAYS[turns[cell]!]! : EMPTY)) };
  },
});
