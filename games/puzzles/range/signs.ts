import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, EMPTY } from '../kit/index.ts';
import { BLACK, DOT, parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    cell: { places: CELLS, classes: [EMPTY, CLUE, BLACK, DOT], marks: [BLACK, DOT], box: centred(0.96, 0.76) },
  },
  shown: ({ clues }, marks) => ({ cell: cluesOrMarks(clues, marks) }),
});
