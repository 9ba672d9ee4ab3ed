import { defineReader, drawEntries, numbersFrom, toNumber } from '../kit/see.ts';
import { LONGEST_SIDE, parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  allows: ({ width, height }) => width === height && width <= LONGEST_SIDE,
  clues: {
    cell: (sight) => sight.clues('cell', numbersFrom(1, sight.width)),
    count: (sight) => sight.clues('count', numbersFrom(1, sight.width)),
  },
  toId: ({ cell, count }, size) => printId({ ...size, clues: cell.map(toNumber), counts: count.map(toNumber) }),
  marks: { on: 'free cells', read: (sight) => sight.entries('cell', numbersFrom(1, sight.width)) },
  hasKeypad: true,
  drawAnswers: drawEntries(parseId),
});
