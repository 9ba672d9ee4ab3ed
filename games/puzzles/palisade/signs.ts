import { EDGE_MARKS, innerEdgesOf, LINE, NO_LINE } from '../rules/edges.ts';
import { EMPTY } from '../rules/grid.ts';
import { regionOfEach, regionsWithin } from '../rules/regions.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, INNER_EDGES, marksOnEdges } from '../rules/signs.ts';
import { parseId } from './rules.ts';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, CLUE], box: centred(0.72) },
    edge: { places: INNER_EDGES, classes: [...EDGE_MARKS], marks: [LINE, NO_LINE] },
  },
  shown(id, marks) {
    const { area, clues, ...size } = parseId(id);
    const entered = marksOnEdges(INNER_EDGES, size, marks);
    const joined = regionsWithin(size, (edge) => entered[edge] !== NO_LINE);
    const regionOf = regionOfEach(joined);
    // Round cells that notes join to more than a region, the app draws every edge red, just as it does a wrong line.
    const edge = innerEdgesOf(size).map(({ cells }, at) => {
      const [one, other] = cells.map((cell) => joined[regionOf[cell]!]!);
      return one !== other && Math.max(one!.length, other!.length) > area ? LINE : entered[at]!;
    });
    return { cell: cluesOrMarks(clues), edge };
  },
});
