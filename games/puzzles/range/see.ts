import { defineReader, inCells, numbersFrom, only, shape, toNumber } from '../kit/see.ts';
import { BLACK, DOT, printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: { cell: (sight) => sight.clues('cell', numbersFrom(1, sight.width + sight.height - 1)) },
  toId: ({ cell }, size) => printId({ ...size, clues: cell.map(toNumber) }),
  marks: { on: 'free cells', read: (sight) => only(sight.classes('cell'), BLACK, DOT) },
  hasLookAlikes: true,
  drawAnswers: (solution) => inCells(solution, () => shape('M-0.36 -0.36h0.72v0.72h-0.72z')),
});
