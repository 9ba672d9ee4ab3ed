import { EMPTY } from '../rules/grid.ts';
import { SHADES } from '../rules/parts/shades.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, markAt } from '../rules/signs.ts';
import { parseId } from './rules.ts';

export default defineSigns({
  layers: {
    number: { places: CELLS, classes: [EMPTY, CLUE], box: centred(0.84) },
    shade: { places: CELLS, classes: SHADES, marks: SHADES.slice(1) },
  },
  shown(id, marks) {
    const { clues } = parseId(id);
    return { number: cluesOrMarks(clues), shade: clues.map((_, cell) => markAt(marks, cell)) };
  },
});
