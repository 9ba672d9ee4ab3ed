import { defineReader, inCells, numbersFrom, shape, toNumber } from '../kit/see.ts';
import { printId, RISING } from './rules.ts';
import signs from './signs.ts';

const DIAGONAL = shape('M-0.32 -0.22l0.1 -0.1l0.54 0.54l-0.1 0.1z');

export default defineReader(signs, {
  clues: { corner: (sight) => sight.clues('corner', numbersFrom(0, 4)) },
  toId: ({ corner }, size) => printId({ ...size, clues: corner.map(toNumber) }),
  marks: { on: 'cells', read: (sight) => sight.classes('cell') },
  drawAnswers: (solution) =>
    inCells(solution, (mark) => `<g transform="rotate(${mark === RISING ? 90 : 0})">${DIAGONAL}</g>`),
});
