import { centred, cluesIn, cluesOrMarks, defineSigns } from '../kit/index.ts';
import { parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: { cell: cluesIn(centred(0.78, 0.56)) },
  shown: ({ tiles }) => ({ cell: cluesOrMarks(tiles) }),
});
