import { CELLS, cluesOrMarks, defineSigns } from '../kit/index.ts';
import { BLACK, EMPTY, parseId, WHITE } from './rules.ts';

/** A clue differs from a mark only by its bevel. */
export const BEVELLED = { [BLACK]: 'bevelled B', [WHITE]: 'bevelled W' };

export default defineSigns(parseId, {
  layers: {
    cell: { places: CELLS, classes: [EMPTY, BLACK, WHITE, BEVELLED[BLACK], BEVELLED[WHITE]], marks: [BLACK, WHITE] },
  },
  shown({ givens }, marks) {
    const clues = givens.map((given) => (given === EMPTY ? null : BEVELLED[given]));
    return { cell: cluesOrMarks(clues, marks) };
  },
});
