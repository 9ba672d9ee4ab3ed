import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, defineSigns } from '../rules/signs.ts';
import { BUTTON, BUTTON_AT, IN_BOX, lasersOf, PAIRS, parseId, screenOf } from './rules.ts';

/** The text network has no capitals. */
export const textOf = (sign: string): string =>
  PAIRS.includes(sign) ? String(PAIRS.indexOf(sign) + 1) : sign.toLowerCase();

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: IN_BOX },
    laser: { places: lasersOf, classes: [EMPTY, CLUE], box: centred(0.9, 0.66) },
    button: { places: () => [BUTTON_AT], classes: [EMPTY, BUTTON] },
  },
  shown(id, marks) {
    const { cells, lasers, hasButton } = screenOf(parseId(id), marks);
    return {
      cell: cells,
      laser: lasers.map((sign) => (sign === EMPTY ? sign : [CLUE, textOf(sign)])),
      button: [hasButton ? BUTTON : EMPTY],
    };
  },
});
