import { EDGE_MARKS, LINE, NO_LINE } from '../rules/edges.ts';
import { EMPTY } from '../rules/grid.ts';
import { CELLS, cluesOrMarks, defineSigns, INNER_EDGES, marksOnEdges } from '../rules/signs.ts';
import { BLACK, parseId, WHITE } from './rules.ts';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, BLACK, WHITE] },
    edge: { places: INNER_EDGES, classes: [...EDGE_MARKS], marks: [LINE, NO_LINE] },
  },
  shown: (id, marks) => ({
    cell: cluesOrMarks(parseId(id).clues),
    edge: marksOnEdges(INNER_EDGES, parseId(id), marks),
  }),
  hasNoTop: true,
  hasNodesForm: true,
});
