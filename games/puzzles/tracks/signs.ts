import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { EDGE_MARKS, innerEdgesOf, LINE, NO_LINE } from '../rules/edges.ts';
import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, INNER_EDGES, marksOnEdges } from '../rules/signs.ts';
import { givenAcross, parseId, pieceName, PIECES, SHADED } from './rules.ts';

export const END = 'S';

/** Beside each column at this level, and then beside each row at that one. */
const margins = ({ width, height }: GridSize, y: number, x: number) => [
  ...range(width).map((column): Point => [column + 0.5, y]),
  ...range(height).map((row): Point => [x, row + 0.5]),
];

export default defineSigns({
  layers: {
    piece: { places: CELLS, classes: [EMPTY, ...PIECES] },
    count: {
      places: (size) => margins(size, -0.5, size.width + 0.5),
      classes: [EMPTY, CLUE],
      box: centred(0.96, 0.76),
    },
    // The letters B and A.
    end: { places: (size) => margins(size, size.height + 0.5, -0.5), classes: [EMPTY, END] },
    cell: { places: CELLS, classes: [EMPTY, SHADED, NO_LINE] },
    edge: { places: INNER_EDGES, classes: [...EDGE_MARKS] },
  },
  shown(id, marks) {
    const puzzle = parseId(id);
    const { width, pieces, counts, entryRow, exitColumn } = puzzle;
    const edges = innerEdgesOf(puzzle);
    const edge = marksOnEdges(INNER_EDGES, puzzle, marks).map((mark, at) =>
      givenAcross(puzzle, edges[at]!) ? LINE : mark,
    );
    const reached = new Set(edges.flatMap(({ cells }, at) => (edge[at] === LINE ? cells : [])));
    return {
      piece: pieces.map(pieceName),
      count: cluesOrMarks(counts),
      end: counts.map((_, at) => (at === exitColumn || at === width + entryRow ? END : EMPTY)),
      cell: marksOnEdges(CELLS, puzzle, marks).map((mark, cell) => (reached.has(cell) || pieces[cell] ? SHADED : mark)),
      edge,
    };
  },
});
