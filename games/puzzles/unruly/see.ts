import { renamed } from '../see/choices.ts';
import { disc, inCells } from '../see/overlay/drawings.ts';
import { byTheirFills } from '../see/colours/fills.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { BLACK, type Cell, EMPTY, parseId, printId, WHITE } from './rules.ts';
import signs, { BEVELLED } from './signs.ts';

/** The app's smallest grid. */
const MIN_SIDE = 6;

const clueOf = (value: string) => ([BLACK, WHITE] as const).find((shade) => BEVELLED[shade] === value);

export default {
  signs,
  allows: ({ width, height }) => [width, height].every((side) => side >= MIN_SIDE && side % 2 === 0),
  clues: (sight) => sight.classes('cell').map((cell) => renamed(cell, (value) => clueOf(value) ?? EMPTY)),
  toId: (values, { width, height }) => printId({ width, height, uniqueLines: false, givens: values as Cell[] }),
  fromId: (id) => parseId(id).givens,
  marks: {
    on: 'free cells',
    read(sight) {
      const shades = sight.classes('cell').map((cell) => renamed(cell, (value) => clueOf(value) ?? value));
      return byTheirFills(sight.grid, shades, (shade) => shade);
    },
  },
  drawAnswers(solution, id) {
    const { givens } = parseId(id);
    return inCells(solution, (cell, at) =>
      givens[at] !== EMPTY ? '' : cell === BLACK ? disc('#000') : disc('#fff', '#000'),
    );
  },
} satisfies PuzzleReader;
