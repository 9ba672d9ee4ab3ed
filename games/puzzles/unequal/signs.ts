import { centred, cluesOrEntries, defineSigns, digitsIn, EMPTY, INNER_EDGES } from '../kit/index.ts';
import { BAR, parseId, shownClues } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    cell: digitsIn(centred(0.68)),
    link: { places: INNER_EDGES, classes: [EMPTY, ...'<>^v', BAR] },
  },
  shown: (puzzle, marks) => ({ cell: cluesOrEntries(shownClues(puzzle), marks), link: puzzle.links }),
});
