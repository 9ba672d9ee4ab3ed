import { toNumber, toValue } from '../see/choices.ts';
import { drawBlacks } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => sight.clues('number', numbersFrom(0, 9)),
  toId: (values, { width, height }) => printId({ width, height, clues: values.map(toNumber) }),
  fromId: (id) => parseId(id).clues.map(toValue),
  marks: { on: 'cells', read: (sight) => sight.classes('shade') },
  drawAnswers: drawBlacks,
} satisfies PuzzleReader;
