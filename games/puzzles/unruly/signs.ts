import { CELLS, cluesOrMarks, defineSigns } from '../rules/signs.ts';
import { BLACK, EMPTY, parseId, WHITE } from './rules.ts';

/** A clue differs from a mark only by its bevel. */
export const BEVELLED = { [BLACK]: 'bevelled B', [WHITE]: 'bevelled W' };

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, BLACK, WHITE, BEVELLED[BLACK], BEVELLED[WHITE]], marks: [BLACK, WHITE] },
  },
  shown: (id, marks) => ({
    cell: cluesOrMarks(
      parseId(id).givens.map((given) => (given === EMPTY ? null : BEVELLED[given])),
      marks,
    ),
  }),
});
