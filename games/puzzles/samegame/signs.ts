import { EMPTY } from '../rules/grid.ts';
import { CELLS, defineSigns, markAt } from '../rules/signs.ts';
import { parseId, SELECTED } from './rules.ts';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, ...'123456789'] },
    selection: { places: CELLS, classes: [EMPTY, SELECTED], marks: [SELECTED] },
  },
  shown(id, marks) {
    const { colours } = parseId(id);
    return {
      cell: colours.map((colour) => String(colour || EMPTY)),
      selection: colours.map((_, cell) => markAt(marks, cell)),
    };
  },
});
