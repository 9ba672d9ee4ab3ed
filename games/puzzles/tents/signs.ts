import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { EMPTY } from '../rules/grid.ts';
import { CELLS, CLUE, cluesOrMarks, defineSigns } from '../rules/signs.ts';
import { GRASS, parseId, TENT } from './rules.ts';

export const TREE = 'T';

/** Below each column, and then right of each row. */
const MARGINS = ({ width, height }: GridSize) => [
  ...range(width).map((x): Point => [x + 0.5, height + 0.5]),
  ...range(height).map((y): Point => [width + 0.5, y + 0.5]),
];

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, TREE, TENT, GRASS], marks: [TENT, GRASS] },
    count: { places: MARGINS, classes: [EMPTY, CLUE], box: { left: -0.36, top: -0.36, right: 0.64, bottom: 0.64 } },
  },
  shown(id, marks) {
    const { trees, columnCounts, rowCounts } = parseId(id);
    return {
      cell: cluesOrMarks(
        trees.map((isTree) => (isTree ? TREE : null)),
        marks,
      ),
      count: cluesOrMarks([...columnCounts, ...rowCounts]),
    };
  },
});
