import { toNumber, toValue } from '../see/choices.ts';
import { onEdges } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => sight.clues('cell', numbersFrom(1, sight.width * sight.height)),
  toId(values, { width, height }) {
    const clues = values.map(toNumber);
    const total = clues.reduce((sum: number, clue) => sum + (clue ?? 0), 0);
    return total === clues.length ? printId({ width, height, clues }) : undefined;
  },
  fromId: (id) => parseId(id).clues.map(toValue),
  marks: { on: 'edges', read: (sight) => sight.classes('edge') },
  hasLookAlikes: true,
  drawAnswers: (solution) => onEdges(solution, 'along'),
} satisfies PuzzleReader;
