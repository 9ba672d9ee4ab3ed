import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, EMPTY } from '../kit/index.ts';
import { BULB, DOT, parseId, WALL } from './rules.ts';

export default defineSigns(parseId, {
  layers: { cell: { places: CELLS, classes: [EMPTY, WALL, CLUE, BULB, DOT], marks: [BULB, DOT], box: centred(0.8) } },
  shown: ({ clues }, marks) => ({ cell: cluesOrMarks(clues, marks) }),
});
