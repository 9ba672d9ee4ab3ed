import { centred, cluesIn, cluesOrEntries, cluesOrMarks, defineSigns, digitsIn, placesOf } from '../kit/index.ts';
import { outlooksOf, parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    // A digit stands on its tower's roof, up to a quarter of a cell higher and an eighth to the right.
    cell: digitsIn({ left: -0.32, top: -0.44, right: 0.34, bottom: 0.35 }),
    count: cluesIn(centred(0.64), placesOf(outlooksOf)),
  },
  shown: ({ clues, counts }, marks) => ({ cell: cluesOrEntries(clues, marks), count: cluesOrMarks(counts) }),
});
