import type { Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { SHADES } from '../rules/parts/shades.ts';
import { CELLS, centred, cluesOrMarks, defineSigns, markAt } from '../rules/signs.ts';
import { parseId } from './rules.ts';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: SHADES, marks: SHADES.slice(1) },
    // Only a column's last run has a fixed place. The reader finds the others by their ink.
    run: { places: ({ width }) => range(width).map((x): Point => [x + 0.5, -1]), classes: [], box: centred(1, 0.82) },
  },
  shown(id, marks) {
    const { width, height, runs } = parseId(id);
    return {
      cell: range(width * height).map((cell) => markAt(marks, cell)),
      run: cluesOrMarks(runs.slice(0, width).map((line) => line.at(-1) ?? null)),
    };
  },
});
