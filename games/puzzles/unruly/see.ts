import { defineReader, disc, inCells, renamed } from '../kit/see.ts';
import { byTheirFills } from '../see/colours/fills.ts';
import { BLACK, type Cell, EMPTY, parseId, printId, WHITE } from './rules.ts';
import signs, { BEVELLED } from './signs.ts';

/** The app's smallest grid. */
const MIN_SIDE = 6;

const clueOf = (value: string) => ([BLACK, WHITE] as const).find((shade) => BEVELLED[shade] === value);

export default defineReader(signs, {
  allows: ({ width, height }) => [width, height].every((side) => side >= MIN_SIDE && side % 2 === 0),
  clues: { cell: (sight) => sight.classes('cell').map((cell) => renamed(cell, (value) => clueOf(value) ?? EMPTY)) },
  toId: ({ cell: values }, size) => printId({ ...size, uniqueLines: false, givens: values as Cell[] }),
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
});
