import { toValue } from '../see/choices.ts';
import { onEdges } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { BLACK, parseId, printId, WHITE } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => sight.classes('cell'),
  toId: (values, { width, height }) =>
    printId({ width, height, clues: values.map((value) => (value === BLACK || value === WHITE ? value : null)) }),
  fromId: (id) => parseId(id).clues.map(toValue),
  marks: { on: 'edges', read: (sight) => sight.classes('edge') },
  hasLookAlikes: true,
  drawAnswers: (solution) => onEdges(solution, 'across'),
} satisfies PuzzleReader;
