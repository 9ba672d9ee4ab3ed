import { defineReader, drawBlacks, numbersFrom, toNumber } from '../kit/see.ts';
import { printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: { number: (sight) => sight.clues('number', numbersFrom(0, 9)) },
  toId: ({ number }, size) => printId({ ...size, clues: number.map(toNumber) }),
  marks: { on: 'cells', read: (sight) => sight.classes('shade') },
  drawAnswers: drawBlacks,
});
