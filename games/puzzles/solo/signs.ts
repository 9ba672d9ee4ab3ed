import { symbolOf } from '../rules/digits.ts';
import { EMPTY } from '../rules/grid.ts';
import * as signs from '../rules/signs.ts';
import { blocksOf, parseId } from './rules.ts';

const { CELLS, CLUE, ENTRY, INNER_EDGES, NOTES, WALL } = signs;

/** The X variant shades both. Other shading, such as that of blocks or of a selected row, is nothing. */
export const DIAGONAL = 'X';

export default signs.defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, NOTES, CLUE, ENTRY], marks: [NOTES, ENTRY], box: signs.centred(0.86) },
    edge: { places: INNER_EDGES, classes: [EMPTY, WALL] },
    shade: { places: CELLS, classes: [EMPTY, DIAGONAL] },
  },
  shown(id, marks) {
    const solo = parseId(id);
    return {
      cell: solo.clues.map((clue, cell) => (clue ? [CLUE, symbolOf(clue)] : signs.entryOf(signs.markAt(marks, cell)))),
      edge: signs.wallsBetween(blocksOf(solo), solo),
      shade: CELLS(solo).map(([x, y]) => (solo.diagonals && (x === y || x + y === solo.width) ? DIAGONAL : EMPTY)),
    };
  },
});
