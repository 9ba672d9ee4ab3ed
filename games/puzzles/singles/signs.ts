import { CELLS, centred, cluesOrMarks, defineSigns, markAt, marksOn } from '../kit/index.ts';
import { BLACK, parseId, RING } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    number: { places: CELLS, classes: [], box: centred(0.84, 0.72) },
    mark: marksOn(CELLS, [BLACK, RING]),
  },
  shown: ({ clues }, marks) => ({
    number: cluesOrMarks(clues.map((clue, cell) => (markAt(marks, cell) === BLACK ? null : clue))),
  }),
});
