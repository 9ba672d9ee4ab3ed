import { CELLS, defineSigns, EMPTY } from '../kit/index.ts';
import { parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: { cell: { places: CELLS, classes: [EMPTY, ...'0123456789'] } },
  shown: ({ colours }) => ({ cell: colours.map(String) }),
  hasNoTop: true,
});
