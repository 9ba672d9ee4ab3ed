import { defineReader, drawSteps } from '../kit/see.ts';
import { byTheirFills } from '../see/colours/fills.ts';
import { flooded, parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: { cell: (sight) => byTheirFills(sight.grid, sight.classes('cell'), (colour) => colour) },
  toId: ({ cell: values }, size) =>
    values.every((value) => /^\d$/.test(value)) ? printId({ ...size, colours: values.map(Number) }) : undefined,
  after({ id }) {
    const puzzle = parseId(id);
    return [...new Set(puzzle.colours)].map((colour) => ({ id: printId(flooded(puzzle, colour)) }));
  },
  assumes: () =>
    'The grid does not show the limit on moves, so this is the shortest answer that was found. Nor does it show its top: the flood is taken to start at the top left of the picture.',
  drawAnswers: drawSteps,
});
