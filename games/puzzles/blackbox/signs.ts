import { CELLS, centred, CLUE, cluesIn, defineSigns, EMPTY } from '../kit/index.ts';
import { BUTTON, BUTTON_AT, IN_BOX, lasersOf, PAIRS, parseId, screenOf } from './rules.ts';

/** The text network has no capitals. */
export const textOf = (sign: string): string =>
  PAIRS.includes(sign) ? String(PAIRS.indexOf(sign) + 1) : sign.toLowerCase();

export default defineSigns(parseId, {
  layers: {
    cell: { places: CELLS, classes: IN_BOX },
    laser: cluesIn(centred(0.9, 0.66), lasersOf),
    button: { places: () => [BUTTON_AT], classes: [EMPTY, BUTTON] },
  },
  shown(game, marks) {
    const { cells, lasers, hasButton } = screenOf(game, marks);
    return {
      cell: cells,
      laser: lasers.map((sign) => (sign === EMPTY ? sign : [CLUE, textOf(sign)])),
      button: [hasButton ? BUTTON : EMPTY],
    };
  },
});
