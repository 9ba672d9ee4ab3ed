import { defineReader, inCells, numbersFrom, only, shape } from '../kit/see.ts';
import { GRASS, printId, TENT, TREE } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: {
    cell: (sight) => only(sight.classes('cell'), TREE),
    count: (sight) => sight.clues('count', numbersFrom(0, Math.ceil(Math.max(sight.width, sight.height) / 2))),
  },
  toId({ cell, count }, size) {
    const [clues, counts] = [cell.map((value) => (value === TREE ? TREE : null)), count.map(Number)];
    return counts.some(Number.isNaN) ? undefined : printId({ ...size, clues, counts });
  },
  marks: { on: 'free cells', read: (sight) => only(sight.classes('cell'), TENT, GRASS) },
  drawAnswers: (solution) => inCells(solution, () => shape('M0 -0.34l0.34 0.68h-0.68z')),
});
