import { CELLS, centred, cluesOrMarks, defineSigns, type Point, range, SHADES } from '../kit/index.ts';
import { parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    cell: { places: CELLS, classes: SHADES, marks: SHADES.slice(1) },
    // Only a column's last run has a fixed place. The reader finds the others by their ink.
    run: { places: ({ width }) => range(width).map((x): Point => [x + 0.5, -1]), classes: [], box: centred(1, 0.82) },
  },
  shown: ({ width, runs }) => ({ run: cluesOrMarks(runs.slice(0, width).map((line) => line.at(-1) ?? null)) }),
});
