import { cellsOf, EMPTY, symbolOf } from '../kit/index.ts';
import {
  CELLS,
  centred,
  cluesIn,
  cluesOrEntries,
  cluesOrMarks,
  defineSigns,
  digitsIn,
  INNER_EDGES,
  type Signs,
  WALL,
  wallsBetween,
} from '../rules/signs.ts';
import { blocksOf, parseId } from './rules.ts';

/** The X variant shades both. Other shading, such as that of blocks or of a selected row, is nothing. */
export const DIAGONAL = 'X';

const plain = defineSigns(parseId, {
  layers: {
    cell: digitsIn(centred(0.86)),
    edge: { places: INNER_EDGES, classes: [EMPTY, WALL] },
    shade: { places: CELLS, classes: [EMPTY, DIAGONAL] },
  },
  shown(solo, marks) {
    const symbols = solo.clues.map((clue) => (clue ? symbolOf(clue) : null));
    return {
      cell: cluesOrEntries(symbols, marks),
      edge: wallsBetween(blocksOf(solo), solo),
      shade: CELLS(solo).map(([x, y]) => (solo.diagonals && (x === y || x + y === solo.width) ? DIAGONAL : EMPTY)),
    };
  },
});

/** Jigsaw and Killer, with or without the diagonals. */
export const odd = defineSigns(parseId, {
  layers: {
    ...plain.layers,
    cage: { places: INNER_EDGES, classes: [EMPTY, WALL] },
    sum: cluesIn({ left: -0.45, top: -0.44, right: 0.09, bottom: -0.05 }),
  },
  shown({ cages = [], ...size }, marks, id) {
    const sums = new Map(cages.map(({ cells, sum }) => [cells[0], sum]));
    return {
      ...plain.shown(id, marks),
      cage: wallsBetween(
        cages.map(({ cells }) => cells),
        size,
      ),
      sum: cluesOrMarks(cellsOf(size).map((cell) => sums.get(cell) ?? null)),
    };
  },
});

export default { ...plain, variants: { odd } } satisfies Signs;
