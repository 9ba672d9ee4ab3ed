import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, NOTES } from '../rules/signs.ts';
import { MIRRORS, MONSTERS, outlooksOf, parseId } from './rules.ts';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, ...MIRRORS, NOTES, ...MONSTERS], marks: [NOTES, ...MONSTERS] },
    count: { places: (size) => outlooksOf(size).map(({ place }) => place), classes: [EMPTY, CLUE], box: centred(0.8) },
    total: {
      places: ({ width }) => [-1, 0.5, 2].map((x) => [width / 2 + x, -1.5]),
      classes: [],
      box: { left: -0.32, top: -0.38, right: 0.56, bottom: 0.38 },
    },
  },
  shown(id, marks) {
    const { clues, counts, totals } = parseId(id);
    return { cell: cluesOrMarks(clues, marks), count: cluesOrMarks(counts), total: cluesOrMarks(totals) };
  },
});
