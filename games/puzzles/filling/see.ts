import { digitMarks } from '../kit/index.ts';
import { defineReader, drawEntries, findKeys, numbersFrom, toNumber } from '../kit/see.ts';
import { highestDigit, parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: { cell: (sight) => sight.clues('cell', numbersFrom(1, highestDigit(sight))) },
  toId: ({ cell }, size) => printId({ ...size, clues: cell.map(toNumber) }),
  marks: { on: 'free cells', read: (sight) => sight.entries('cell', numbersFrom(1, highestDigit(sight))) },
  hasKeypad: true,
  findKeys: (grid) => findKeys(grid, digitMarks(highestDigit(grid)).slice(1)),
  hasLookAlikes: true,
  drawAnswers: drawEntries(parseId),
});
