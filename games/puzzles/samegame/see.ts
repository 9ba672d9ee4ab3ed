import { EMPTY } from '../kit/index.ts';
import { defineReader, drawSteps, renamed } from '../kit/see.ts';
import { groupsOf, NONE, parseId, printId, without } from './rules.ts';
import signs from './signs.ts';

/** The app's fewest colours, and its usual scoring. Neither shows in the grid, nor changes how it is cleared. */
const [LEAST_COLOURS, SCORING] = [3, 2];

export default defineReader(signs, {
  clues: {
    cell: (sight) => sight.classes('cell').map((cell) => renamed(cell, (value) => value.replace(EMPTY, String(NONE)))),
  },
  toId({ cell: values }, size) {
    if (!values.every((value) => /^\d$/.test(value))) return undefined;
    const colours = values.map(Number);
    return printId({ ...size, colours, colourCount: Math.max(LEAST_COLOURS, ...colours), scoring: SCORING });
  },
  fromId: (id) => parseId(id).colours.map(String),
  marks: { on: 'cells', read: (sight) => sight.classes('selection') },
  after({ id }) {
    const puzzle = parseId(id);
    return groupsOf(puzzle).map((group) => ({ id: printId(without(puzzle, group)) }));
  },
  drawAnswers: drawSteps,
});
