import { CELLS, centred, cluesIn, cluesOrMarks, defineSigns, type GridSize, type Point } from '../kit/index.ts';
import { cornersOf, FALLING, parseId, RISING, TAP_CYCLE } from './rules.ts';

const CORNERS = (size: GridSize) => CELLS(cornersOf(size)).map(([x, y]): Point => [x - 0.5, y - 0.5]);

export default defineSigns(parseId, {
  layers: {
    corner: cluesIn(centred(0.64), CORNERS),
    cell: { places: CELLS, classes: TAP_CYCLE, marks: [FALLING, RISING] },
  },
  shown: ({ clues }) => ({ corner: cluesOrMarks(clues) }),
});
