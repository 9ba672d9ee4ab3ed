import { CELLS, defineSigns, EMPTY, marksOn } from '../kit/index.ts';
import { parseId, SELECTED } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    cell: { places: CELLS, classes: [EMPTY, ...'123456789'] },
    selection: marksOn(CELLS, [SELECTED]),
  },
  shown: ({ colours }) => ({ cell: colours.map((colour) => String(colour || EMPTY)) }),
});
