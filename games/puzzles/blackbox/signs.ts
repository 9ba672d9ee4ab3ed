import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, defineSigns } from '../rules/signs.ts';
import { BUTTON, BUTTON_AT, HIT, IN_BOX, lasersOf, PAIRS, parseId, REFLECTED, screenOf } from './rules.ts';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: IN_BOX },
    laser: { places: lasersOf, classes: [EMPTY, CLUE, HIT, REFLECTED], box: centred(0.9, 0.66) },
    button: { places: () => [BUTTON_AT], classes: [EMPTY, BUTTON] },
  },
  shown(id, marks) {
    const { cells, lasers, hasButton } = screenOf(parseId(id), marks);
    return {
      cell: cells,
      laser: lasers.map((sign) => (PAIRS.includes(sign) ? [CLUE, String(PAIRS.indexOf(sign) + 1)] : sign)),
      button: [hasButton ? BUTTON : EMPTY],
    };
  },
});
