import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { LINE } from '../rules/edges.ts';
import { EMPTY } from '../rules/grid.ts';
import { defineSigns, INNER_EDGES, marksOnEdges } from '../rules/signs.ts';
import { dotAt, parseId, positionOf } from './rules.ts';

export const DOT = 'o';

const HALF_CELLS = (size: GridSize) =>
  range((2 * size.width - 1) * (2 * size.height - 1))
    .map((position) => dotAt(size, position))
    .map(({ x, y }): Point => [x, y]);

export default defineSigns({
  layers: {
    dot: { places: HALF_CELLS, classes: [EMPTY, DOT] },
    edge: { places: INNER_EDGES, classes: [EMPTY, LINE], marks: [LINE] },
  },
  shown(id, marks) {
    const { dots, ...size } = parseId(id);
    const dotted = new Set(dots.map((dot) => positionOf(size, dot)));
    return {
      dot: HALF_CELLS(size).map((_, position) => (dotted.has(position) ? DOT : EMPTY)),
      edge: marksOnEdges(INNER_EDGES, size, marks),
    };
  },
  hasNoTop: true,
});
