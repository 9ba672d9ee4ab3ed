import { defineReader, numbersFrom, onEdges, toNumber } from '../kit/see.ts';
import { printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: { cell: (sight) => sight.clues('cell', numbersFrom(0, 3)) },
  toId: ({ cell }, size) => printId({ ...size, clues: cell.map(toNumber) }),
  marks: { on: 'edges', read: (sight) => sight.classes('edge') },
  hasLookAlikes: true,
  drawAnswers: (solution) => onEdges(solution, 'along'),
});
