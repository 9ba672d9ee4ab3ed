import { centred, cluesIn, cluesOrMarks, defineSigns, EDGES, LINE, marksOn, NO_LINE } from '../kit/index.ts';
import { parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    cell: cluesIn(centred(0.72)),
    edge: marksOn(EDGES, [LINE, NO_LINE]),
  },
  shown: ({ clues }) => ({ cell: cluesOrMarks(clues) }),
});
