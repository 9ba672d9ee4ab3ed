import { CELLS, centred, cluesIn, cluesOrMarks, defineSigns, SHADES } from '../kit/index.ts';
import { parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    number: cluesIn(centred(0.84)),
    shade: { places: CELLS, classes: SHADES, marks: SHADES.slice(1) },
  },
  shown: ({ clues }) => ({ number: cluesOrMarks(clues) }),
});
