import { frame, onEdges } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { parseId, printId, unbalanced } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  allows: ({ width, height }) => width === height + 1,
  clues: (sight) => sight.clues('cell', numbersFrom(0, sight.height - 1)),
  toId(values, { width, height }) {
    const puzzle = { width, height, clues: values.map(Number) };
    return unbalanced(puzzle) === undefined ? printId(puzzle) : undefined;
  },
  fromId: (id) => parseId(id).clues.map(String),
  marks: { on: 'edges', read: (sight) => sight.classes('edge') },
  drawAnswers: (solution) =>
    onEdges(solution, 'across').map(({ at }) => ({
      at,
      svg: Number.isInteger(at[0]) ? frame(1.8, 0.8) : frame(0.8, 1.8),
    })),
} satisfies PuzzleReader;
