import { EMPTY } from '../rules/grid.ts';
import * as signs from '../rules/signs.ts';
import { BAR, parseId, shownClues } from './rules.ts';

const { CELLS, CLUE, ENTRY, INNER_EDGES, NOTES } = signs;

export default signs.defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, NOTES, CLUE, ENTRY], marks: [NOTES, ENTRY], box: signs.centred(0.68) },
    link: { places: INNER_EDGES, classes: [EMPTY, ...'<>^v', BAR] },
  },
  shown(id, marks) {
    const puzzle = parseId(id);
    return {
      cell: shownClues(puzzle).map((clue, cell) => (clue ? [CLUE, clue] : signs.entryOf(signs.markAt(marks, cell)))),
      link: puzzle.links,
    };
  },
});
