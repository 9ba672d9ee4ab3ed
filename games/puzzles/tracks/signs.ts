import { EDGE_MARKS, EMPTY, innerEdgesOf, LINE, NO_LINE } from '../kit/index.ts';
import { besideLines, CELLS, centred, CLUE, cluesOrMarks, defineSigns, INNER_EDGES, marksAt } from '../rules/signs.ts';
import { givenAcross, parseId, pieceName, PIECES, SHADED } from './rules.ts';

export const END = 'S';

export default defineSigns(parseId, {
  layers: {
    piece: { places: CELLS, classes: [EMPTY, ...PIECES] },
    count: {
      places: (size) => besideLines(size, size.width + 0.5, -0.5),
      classes: [EMPTY, CLUE],
      box: centred(0.96, 0.76),
    },
    // The letters B and A.
    end: { places: (size) => besideLines(size, -0.5, size.height + 0.5), classes: [EMPTY, END] },
    cell: { places: CELLS, classes: [EMPTY, SHADED, NO_LINE] },
    edge: { places: INNER_EDGES, classes: [...EDGE_MARKS] },
  },
  shown(puzzle, marks) {
    const { width, pieces, counts, entryRow, exitColumn } = puzzle;
    const edges = innerEdgesOf(puzzle);
    const edge = marksAt(INNER_EDGES, puzzle, marks).map((mark, at) => (givenAcross(puzzle, edges[at]!) ? LINE : mark));
    const reached = new Set(edges.flatMap(({ cells }, at) => (edge[at] === LINE ? cells : [])));
    return {
      piece: pieces.map(pieceName),
      count: cluesOrMarks(counts),
      end: counts.map((_, at) => (at === exitColumn || at === width + entryRow ? END : EMPTY)),
      cell: marksAt(CELLS, puzzle, marks).map((mark, cell) => (reached.has(cell) || pieces[cell] ? SHADED : mark)),
      edge,
    };
  },
});
