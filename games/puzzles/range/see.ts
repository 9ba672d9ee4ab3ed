import { only, toNumber, toValue } from '../see/choices.ts';
import { inCells, shape } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { BLACK, DOT, parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => sight.clues('cell', numbersFrom(1, sight.width + sight.height - 1)),
  toId: (values, { width, height }) => printId({ width, height, clues: values.map(toNumber) }),
  fromId: (id) => parseId(id).clues.map(toValue),
  marks: { on: 'free cells', read: (sight) => only(sight.classes('cell'), BLACK, DOT) },
  hasLookAlikes: true,
  drawAnswers: (solution) => inCells(solution, () => shape('M-0.36 -0.36h0.72v0.72h-0.72z')),
} satisfies PuzzleReader;
