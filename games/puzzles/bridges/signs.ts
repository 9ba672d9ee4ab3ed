import { EMPTY } from '../rules/grid.ts';
import { CELLS, centred, CLUE, cluesOrMarks, defineSigns, marksOnEdges } from '../rules/signs.ts';
import { LOCKED, markOn, parseId, type Span, SPAN_MARKS, spansOf } from './rules.ts';

/** An island hides the edges beside it, so a span shows in the cells of its water. */
const SPANS = { places: CELLS, classes: SPAN_MARKS, marks: SPAN_MARKS.slice(1) };

export const layerOf = ({ step }: Span) => (step[1] === 0 ? 'level' : 'upright');

export default defineSigns({
  layers: {
    island: { places: CELLS, classes: [EMPTY, CLUE], box: centred(0.9) },
    lock: { places: CELLS, classes: [EMPTY, LOCKED] },
    level: SPANS,
    upright: SPANS,
  },
  shown(id, marks) {
    const puzzle = parseId(id);
    const water = { level: puzzle.islands.map(() => EMPTY), upright: puzzle.islands.map(() => EMPTY) };
    for (const span of spansOf(puzzle))
      for (const cell of span.water) water[layerOf(span)][cell] = markOn(puzzle, span, marks);
    return { island: cluesOrMarks(puzzle.islands), lock: marksOnEdges(CELLS, puzzle, marks), ...water };
  },
});
