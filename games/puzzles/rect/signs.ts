import { LINE } from '../rules/edges.ts';
import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, INNER_EDGES, marksOnEdges } from '../rules/signs.ts';
import { parseId } from './rules.ts';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, CLUE], box: centred(0.92, 0.76) },
    edge: { places: INNER_EDGES, classes: [EMPTY, LINE], marks: [LINE] },
  },
  shown(id, marks) {
    const { clues, ...size } = parseId(id);
    return { cell: cluesOrMarks(clues), edge: marksOnEdges(INNER_EDGES, size, marks) };
  },
});
