import { EDGE_MARKS, LINE, NO_LINE } from '../rules/edges.ts';
import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, EDGES, marksOnEdges } from '../rules/signs.ts';
import { parseId } from './rules.ts';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, CLUE], box: centred(0.72) },
    edge: { places: EDGES, classes: [...EDGE_MARKS], marks: [LINE, NO_LINE] },
  },
  shown: (id, marks) => ({ cell: cluesOrMarks(parseId(id).clues), edge: marksOnEdges(EDGES, parseId(id), marks) }),
});
