import { CELLS, centred, CLUE, defineSigns, EMPTY } from '../kit/index.ts';
import { COVERED, EXPLODED, FLAG, NUMBERS, parseId, screenOf } from './rules.ts';

export const DIGITS = NUMBERS.slice(1);

/** A misread digit can lose the game, so two networks read each: one as a text, and one by its shape and colour. */
export default defineSigns(parseId, {
  layers: {
    cell: { places: CELLS, classes: [COVERED, '0', CLUE, FLAG, EXPLODED], box: centred(0.94) },
    digit: { places: CELLS, classes: [EMPTY, ...DIGITS] },
  },
  shown(game, marks) {
    const shown = screenOf(game, marks);
    return {
      cell: shown.map((sign) => (DIGITS.includes(sign) ? [CLUE, sign] : sign)),
      digit: shown.map((sign) => (DIGITS.includes(sign) ? sign : EMPTY)),
    };
  },
});
