import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { drawSteps } from '../see/overlay/steps.ts';
import { flooded, parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => sight.classes('cell'),
  toId: (values, { width, height }) =>
    values.every((value) => /^\d$/.test(value)) ? printId({ width, height, colours: values.map(Number) }) : undefined,
  fromId: (id) => parseId(id).colours.map(String),
  after({ id }) {
    const puzzle = parseId(id);
    return [...new Set(puzzle.colours)].map((colour) => ({ id: printId(flooded(puzzle, colour)) }));
  },
  assumes: () => 'The grid does not show the limit on moves, so this is the shortest answer that was found.',
  drawAnswers: drawSteps,
} satisfies PuzzleReader;
