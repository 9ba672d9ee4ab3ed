import { defineReader, frame, numbersFrom, onEdges } from '../kit/see.ts';
import { printId, unbalanced } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  allows: ({ width, height }) => width === height + 1,
  clues: { cell: (sight) => sight.clues('cell', numbersFrom(0, sight.height - 1)) },
  toId({ cell: values }, size) {
    const puzzle = { ...size, clues: values.map(Number) };
    return unbalanced(puzzle) === undefined ? printId(puzzle) : undefined;
  },
  marks: { on: 'edges', read: (sight) => sight.classes('edge') },
  drawAnswers: (solution) =>
    onEdges(solution, 'across').map(({ at }) => ({
      at,
      svg: Number.isInteger(at[0]) ? frame(1.8, 0.8) : frame(0.8, 1.8),
    })),
});
