import { CELLS, centred, cluesIn, cluesOrMarks, defineSigns, EMPTY } from '../kit/index.ts';
import { LOCKED, markOn, parseId, type Span, SPAN_MARKS, spansOf } from './rules.ts';

/** An island hides the edges beside it, so a span shows in the cells of its water. */
const SPANS = { places: CELLS, classes: SPAN_MARKS, marks: SPAN_MARKS.slice(1) };

export const layerOf = ({ step }: Span) => (step[1] === 0 ? 'level' : 'upright');

export default defineSigns(parseId, {
  layers: {
    island: cluesIn(centred(0.9)),
    lock: { places: CELLS, classes: [EMPTY, LOCKED] },
    level: SPANS,
    upright: SPANS,
  },
  shown(puzzle, marks) {
    const water = { level: puzzle.islands.map(() => EMPTY), upright: puzzle.islands.map(() => EMPTY) };
    for (const span of spansOf(puzzle))
      for (const cell of span.water) water[layerOf(span)][cell] = markOn(puzzle, span, marks);
    return { island: cluesOrMarks(puzzle.islands), ...water };
  },
});
