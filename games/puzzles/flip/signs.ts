import { EMPTY } from '../rules/grid.ts';
import { CELLS, defineSigns } from '../rules/signs.ts';
import { DARK, parseId } from './rules.ts';

export default defineSigns({
  layers: { cell: { places: CELLS, classes: [EMPTY, DARK] } },
  shown: (id) => ({ cell: parseId(id).dark.map((isDark) => (isDark ? DARK : EMPTY)) }),
  hasNoTop: true,
});
