import { innerEdgesOf, LINE, NO_LINE, regionOfEach, regionsWithin } from '../kit/index.ts';
import { centred, cluesIn, cluesOrMarks, defineSigns, INNER_EDGES, marksAt, marksOn } from '../rules/signs.ts';
import { parseId } from './rules.ts';

export default defineSigns(parseId, {
  layers: {
    cell: cluesIn(centred(0.72)),
    edge: marksOn(INNER_EDGES, [LINE, NO_LINE]),
  },
  shown({ area, clues, ...size }, marks) {
    const entered = marksAt(INNER_EDGES, size, marks);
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
