import { besideLines, CELLS, cluesIn, cluesOrMarks, defineSigns, EMPTY, type GridSize } from '../kit/index.ts';
import { GRASS, parseId, TENT, TREE } from './rules.ts';

const MARGINS = (size: GridSize) => besideLines(size, size.width + 0.5, size.height + 0.5);

export default defineSigns(parseId, {
  layers: {
    cell: { places: CELLS, classes: [EMPTY, TREE, TENT, GRASS], marks: [TENT, GRASS] },
    count: cluesIn({ left: -0.36, top: -0.36, right: 0.64, bottom: 0.64 }, MARGINS),
  },
  shown: ({ clues, counts }, marks) => ({ cell: cluesOrMarks(clues, marks), count: cluesOrMarks(counts) }),
});
