import { CELLS, defineSigns, EMPTY } from '../kit/index.ts';
import { DARK, parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: { cell: { places: CELLS, classes: [EMPTY, DARK] } },
  shown: ({ dark }) => ({ cell: dark.map((isDark) => (isDark ? DARK : EMPTY)) }),
  hasNoTop: true,
});
