import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, defineSigns, ENTRY, entryOf, markAt } from '../rules/signs.ts';
import { parseId } from './rules.ts';

export default defineSigns({
  layers: { cell: { places: CELLS, classes: [EMPTY, CLUE, ENTRY], marks: [ENTRY], box: centred(0.76) } },
  shown: (id, marks) => ({
    cell: parseId(id).clues.map((clue, cell) => (clue ? [CLUE, String(clue)] : entryOf(markAt(marks, cell)))),
  }),
});
