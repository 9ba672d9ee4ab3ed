import { toNumber, toValue } from '../see/choices.ts';
import { inCells, shape } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { parseId, printId, RISING } from './rules.ts';
import signs from './signs.ts';

const DIAGONAL = shape('M-0.32 -0.22l0.1 -0.1l0.54 0.54l-0.1 0.1z');

export default {
  signs,
  clues: (sight) => sight.clues('corner', numbersFrom(0, 4)),
  toId: (values, { width, height }) => printId({ width, height, clues: values.map(toNumber) }),
  fromId: (id) => parseId(id).clues.map(toValue),
  marks: { on: 'cells', read: (sight) => sight.classes('cell') },
  drawAnswers: (solution) =>
    inCells(solution, (mark) => `<g transform="rotate(${mark === RISING ? 90 : 0})">${DIAGONAL}</g>`),
} satisfies PuzzleReader;
