import { onEdges } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { dotAt, printId } from './rules.ts';
import signs, { DOT } from './signs.ts';

export default {
  signs,
  clues: (sight) => sight.classes('dot'),
  toId: (values, { width, height }) =>
    printId({
      width,
      height,
      dots: values.flatMap((value, at) => (value === DOT ? dotAt({ width, height }, at) : [])),
    }),
  fromId: (id) => signs.shown(id).dot as string[],
  marks: { on: 'edges', read: (sight) => sight.classes('edge') },
  drawAnswers: (solution) => onEdges(solution, 'along'),
} satisfies PuzzleReader;
