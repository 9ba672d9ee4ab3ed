import { defineReader, numbersFrom, onEdges, toNumber } from '../kit/see.ts';
import { printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: { cell: (sight) => sight.clues('cell', numbersFrom(1, sight.width * sight.height)) },
  toId({ cell: values }, size) {
    const clues = values.map(toNumber);
    const total = clues.reduce((sum: number, clue) => sum + (clue ?? 0), 0);
    return total === clues.length ? printId({ ...size, clues }) : undefined;
  },
  marks: { on: 'edges', read: (sight) => sight.classes('edge') },
  hasLookAlikes: true,
  drawAnswers: (solution) => onEdges(solution, 'along'),
});
