import { centred, cluesIn, cluesOrMarks, defineSigns, INNER_EDGES, LINE, marksOn } from '../kit/index.ts';
import { parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    cell: cluesIn(centred(0.92, 0.76)),
    edge: marksOn(INNER_EDGES, [LINE]),
  },
  shown: ({ clues }) => ({ cell: cluesOrMarks(clues) }),
});
