import { EMPTY } from '../rules/grid.ts';
import { CELLS, defineSigns } from '../rules/signs.ts';
import { HOLE, OFF_BOARD, parseId, PEG } from './rules.ts';

export default defineSigns({
  layers: { cell: { places: CELLS, classes: [EMPTY, PEG, HOLE] } },
  shown: (id) => ({ cell: parseId(id).cells.map((cell) => (cell === OFF_BOARD ? EMPTY : cell)) }),
  hasNoTop: true,
});
