import { innerEdgesOf } from '../rules/edges.ts';
import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, INNER_EDGES, markAt } from '../rules/signs.ts';
import { MARKS, outlooksOf, parseId } from './rules.ts';

/** The edge between the halves of a domino. */
export const JOINED = '=';

export default defineSigns({
  layers: {
    cell: { places: CELLS, classes: [EMPTY, ...MARKS], marks: MARKS },
    edge: { places: INNER_EDGES, classes: [EMPTY, JOINED] },
    count: { places: (size) => outlooksOf(size).map(({ place }) => place), classes: [EMPTY, CLUE], box: centred(0.96) },
  },
  shown(id, marks) {
    const { partners, counts, ...size } = parseId(id);
    return {
      cell: partners.map((_, cell) => markAt(marks, cell)),
      edge: innerEdgesOf(size).map(({ cells: [one, other] }) => (partners[one!] === other ? JOINED : EMPTY)),
      count: cluesOrMarks(counts),
    };
  },
});
