import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, cluesOrMarks, defineSigns, markAt } from '../rules/signs.ts';
import { BLACK, parseId, RING } from './rules.ts';

export default defineSigns({
  layers: {
    number: { places: CELLS, classes: [], box: centred(0.84, 0.72) },
    mark: { places: CELLS, classes: [EMPTY, BLACK, RING], marks: [BLACK, RING] },
  },
  shown(id, marks) {
    const { clues } = parseId(id);
    const mark = clues.map((_, cell) => markAt(marks, cell));
    return { number: cluesOrMarks(clues.map((clue, cell) => (mark[cell] === BLACK ? null : clue))), mark };
  },
});
