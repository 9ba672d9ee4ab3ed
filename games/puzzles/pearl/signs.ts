import { CELLS, cluesOrMarks, defineSigns, EMPTY, INNER_EDGES, LINE, marksOn, NO_LINE } from '../kit/index.ts';
import { BLACK, parseId, WHITE } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    cell: { places: CELLS, classes: [EMPTY, BLACK, WHITE] },
    edge: marksOn(INNER_EDGES, [LINE, NO_LINE]),
  },
  shown: ({ clues }) => ({ cell: cluesOrMarks(clues) }),
  hasNoTop: true,
  hasNodesForm: true,
});
