import { EMPTY } from '../rules/grid.ts';
import { CELLS, defineSigns } from '../rules/signs.ts';
import { parseId } from './rules.ts';

export default defineSigns({
  layers: { cell: { places: CELLS, classes: [EMPTY, ...'0123456789'] } },
  shown: (id) => ({ cell: parseId(id).colours.map(String) }),
  hasNoTop: true,
});
