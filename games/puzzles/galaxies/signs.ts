import { defineSigns, EMPTY, type GridSize, INNER_EDGES, LINE, marksOn, type Point, range } from '../kit/index.ts';
import { dotAt, parseId, positionOf } from './rules.ts';

export const DOT = 'o';

const HALF_CELLS = (size: GridSize) =>
  range((2 * size.width - 1) * (2 * size.height - 1))
    .map((position) => dotAt(size, position))
    .map(({ x, y }): Point => [x, y]);

export default defineSigns(parseId, {
  layers: {
    dot: { places: HALF_CELLS, classes: [EMPTY, DOT] },
    edge: marksOn(INNER_EDGES, [LINE]),
  },
  shown({ dots, ...size }) {
    const dotted = new Set(dots.map((dot) => positionOf(size, dot)));
    return { dot: HALF_CELLS(size).map((_, position) => (dotted.has(position) ? DOT : EMPTY)) };
  },
  hasNoTop: true,
});
