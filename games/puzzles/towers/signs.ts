import { EMPTY } from '../rules/grid.ts';
import * as signs from '../rules/signs.ts';
import { outlooksOf, parseId } from './rules.ts';

const { CELLS, CLUE, ENTRY, NOTES } = signs;

export default signs.defineSigns({
  layers: {
    cell: {
      places: CELLS,
      classes: [EMPTY, NOTES, CLUE, ENTRY],
      marks: [NOTES, ENTRY],
      // A digit stands on its tower's roof, up to a quarter of a cell higher and an eighth to the right.
      box: { left: -0.32, top: -0.44, right: 0.34, bottom: 0.35 },
    },
    count: {
      places: (size) => outlooksOf(size).map(({ place }) => place),
      classes: [EMPTY, CLUE],
      box: signs.centred(0.64),
    },
  },
  shown(id, marks) {
    const { clues, counts } = parseId(id);
    return {
      cell: clues.map((clue, cell) => (clue ? [CLUE, String(clue)] : signs.entryOf(signs.markAt(marks, cell)))),
      count: signs.cluesOrMarks(counts),
    };
  },
});
