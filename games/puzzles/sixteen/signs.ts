import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns } from '../rules/signs.ts';
import { parseId } from './rules.ts';

export default defineSigns({
  layers: { cell: { places: CELLS, classes: [EMPTY, CLUE], box: centred(0.78, 0.56) } },
  shown: (id) => ({ cell: cluesOrMarks(parseId(id).tiles) }),
});
