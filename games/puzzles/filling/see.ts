import { digitMarks } from '../rules/digits.ts';
import { toNumber, toValue } from '../see/choices.ts';
import { inCells, text } from '../see/overlay/drawings.ts';
import { findKeys } from '../see/keypad.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { highestDigit, parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => sight.clues('cell', numbersFrom(1, highestDigit(sight))),
  toId: (values, { width, height }) => printId({ width, height, clues: values.map(toNumber) }),
  fromId: (id) => parseId(id).clues.map(toValue),
  marks: { on: 'free cells', read: (sight) => sight.entries('cell', numbersFrom(1, highestDigit(sight))) },
  hasKeypad: true,
  findKeys: (grid) => findKeys(grid, digitMarks(highestDigit(grid)).slice(1)),
  hasLookAlikes: true,
  drawAnswers(solution, id) {
    const { clues } = parseId(id);
    return inCells(solution, (digit, at) => (clues[at] ? '' : text(digit)));
  },
} satisfies PuzzleReader;
