import { CELLS, centred, CLUE, cluesOrEntries, defineSigns, EMPTY, ENTRY } from '../kit/index.ts';
import { parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: { cell: { places: CELLS, classes: [EMPTY, CLUE, ENTRY], marks: [ENTRY], box: centred(0.76) } },
  shown: ({ clues }, marks) => ({ cell: cluesOrEntries(clues, marks) }),
});
