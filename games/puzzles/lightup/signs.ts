import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns } from '../rules/signs.ts';
import { BULB, DOT, parseId, WALL } from './rules.ts';

export default defineSigns({
  layers: { cell: { places: CELLS, classes: [EMPTY, WALL, CLUE, BULB, DOT], marks: [BULB, DOT], box: centred(0.8) } },
  shown: (id, marks) => ({ cell: cluesOrMarks(parseId(id).clues, marks) }),
});
