import { CELLS, centred, cluesIn, cluesOrMarks, defineSigns, EMPTY, pick } from '../kit/index.ts';
import { parseId, WAYS } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    cell: cluesIn(centred(0.78, 0.56)),
    pointer: { places: CELLS, classes: [EMPTY, ...WAYS] },
  },
  shown: ({ tiles, turns }) => ({ cell: cluesOrMarks(tiles), ...(turns && { pointer: pick([...WAYS], turns) }) }),
});
