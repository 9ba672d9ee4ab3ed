import { defineReader, onEdges } from '../kit/see.ts';
import { BLACK, printId, WHITE } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: { cell: (sight) => sight.classes('cell') },
  toId: ({ cell: values }, size) =>
    printId({ ...size, clues: values.map((value) => (value === BLACK || value === WHITE ? value : null)) }),
  marks: { on: 'edges', read: (sight) => sight.classes('edge') },
  hasLookAlikes: true,
  drawAnswers: (solution) => onEdges(solution, 'across'),
});
