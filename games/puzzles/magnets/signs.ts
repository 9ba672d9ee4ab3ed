import { EMPTY, innerEdgesOf, placesOf } from '../kit/index.ts';
import { CELLS, centred, cluesIn, cluesOrMarks, defineSigns, INNER_EDGES, marksOn } from '../rules/signs.ts';
import { MARKS, outlooksOf, parseId } from './rules.ts';

/** The edge between the halves of a domino. */
export const JOINED = '=';

export default defineSigns(parseId, {
  layers: {
    cell: marksOn(CELLS, MARKS),
    edge: { places: INNER_EDGES, classes: [EMPTY, JOINED] },
    count: cluesIn(centred(0.96), placesOf(outlooksOf)),
  },
  shown: ({ partners, counts, ...size }) => ({
    edge: innerEdgesOf(size).map(({ cells: [one, other] }) => (partners[one!] === other ? JOINED : EMPTY)),
    count: cluesOrMarks(counts),
  }),
});
