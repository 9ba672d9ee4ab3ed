import { CELLS, defineSigns, EMPTY } from '../kit/index.ts';
import { HOLE, OFF_BOARD, parseId, PEG } from './rules.ts';

export default defineSigns(parseId, {
  layers: { cell: { places: CELLS, classes: [EMPTY, PEG, HOLE] } },
  shown: ({ cells }) => ({ cell: cells.map((cell) => (cell === OFF_BOARD ? EMPTY : cell)) }),
  hasNoTop: true,
});
