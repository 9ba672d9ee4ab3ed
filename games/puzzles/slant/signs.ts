import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { cellsOf, EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, markAt } from '../rules/signs.ts';
import { cornersOf, FALLING, parseId, RISING, TAP_CYCLE } from './rules.ts';

const CORNERS = (size: GridSize) => CELLS(cornersOf(size)).map(([x, y]): Point => [x - 0.5, y - 0.5]);

export default defineSigns({
  layers: {
    corner: { places: CORNERS, classes: [EMPTY, CLUE], box: centred(0.64) },
    cell: { places: CELLS, classes: TAP_CYCLE, marks: [FALLING, RISING] },
  },
  shown(id, marks) {
    const puzzle = parseId(id);
    return { corner: cluesOrMarks(puzzle.clues), cell: cellsOf(puzzle).map((cell) => markAt(marks, cell)) };
  },
});
