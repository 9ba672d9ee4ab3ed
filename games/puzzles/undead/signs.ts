import { CELLS, centred, cluesIn, cluesOrMarks, defineSigns, EMPTY, NOTES, placesOf } from '../kit/index.ts';
import { MIRRORS, MONSTERS, outlooksOf, parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    cell: { places: CELLS, classes: [EMPTY, ...MIRRORS, NOTES, ...MONSTERS], marks: [NOTES, ...MONSTERS] },
    count: cluesIn(centred(0.8), placesOf(outlooksOf)),
    total: {
      places: ({ width }) => [-1, 0.5, 2].map((x) => [width / 2 + x, -1.5]),
      classes: [],
      box: { left: -0.32, top: -0.38, right: 0.56, bottom: 0.38 },
    },
  },
  shown: ({ clues, counts, totals }, marks) => ({
    cell: cluesOrMarks(clues, marks),
    count: cluesOrMarks(counts),
    total: cluesOrMarks(totals),
  }),
});
