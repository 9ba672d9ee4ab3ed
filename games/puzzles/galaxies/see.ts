import { defineReader, onEdges } from '../kit/see.ts';
import { dotAt, printId } from './rules.ts';
import signs, { DOT } from './signs.ts';

export default defineReader(signs, {
  clues: { dot: (sight) => sight.classes('dot') },
  toId: ({ dot }, size) =>
    printId({ ...size, dots: dot.flatMap((value, at) => (value === DOT ? dotAt(size, at) : [])) }),
  marks: { on: 'edges', read: (sight) => sight.classes('edge') },
  drawAnswers: (solution) => onEdges(solution, 'along'),
});
