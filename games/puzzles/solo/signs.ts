import { symbolOf } from '../rules/digits.ts';
import { cellsOf, EMPTY } from '../rules/grid.ts';
import * as signs from '../rules/signs.ts';
import { blocksOf, parseId } from './rules.ts';

const { CELLS, CLUE, ENTRY, INNER_EDGES, NOTES, WALL } = signs;

/** The X variant shades both. Other shading, such as that of blocks or of a selected row, is nothing. */
export const DIAGONAL = 'X';

const plain = signs.defineSigns({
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

/** Jigsaw and Killer, with or without the diagonals. */
export const odd = signs.defineSigns({
  layers: {
    ...plain.layers,
    cage: { places: INNER_EDGES, classes: [EMPTY, WALL] },
    sum: { places: CELLS, classes: [EMPTY, CLUE], box: { left: -0.45, top: -0.44, right: 0.09, bottom: -0.05 } },
  },
  shown(id, marks) {
    const { cages = [], ...size } = parseId(id);
    const sums = new Map(cages.map(({ cells, sum }) => [cells[0], sum]));
    return {
      ...plain.shown(id, marks),
      cage: signs.wallsBetween(
        cages.map(({ cells }) => cells),
        size,
      ),
      sum: signs.cluesOrMarks(cellsOf(size).map((cell) => sums.get(cell) ?? null)),
    };
  },
});

export default { ...plain, variants: { odd } } satisfies signs.Signs;
