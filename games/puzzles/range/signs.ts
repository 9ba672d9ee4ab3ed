import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns } from '../rules/signs.ts';
import { BLACK, DOT, parseId } from './rules.ts';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, CLUE, BLACK, DOT], marks: [BLACK, DOT], box: centred(0.96, 0.76) },
  },
  shown: (id, marks) => ({ cell: cluesOrMarks(parseId(id).clues, marks) }),
});
