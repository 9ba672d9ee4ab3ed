import { EMPTY } from '../rules/grid.ts';
import { renamed } from '../see/choices.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { drawWires, wiringOf } from '../see/wiring.ts';
import { printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => [
    ...sight.classes('tile').map((tile) => renamed(tile, (value) => (value === EMPTY ? undefined : value))),
    ...sight.classes('barrier'),
  ],
  toId(values, size) {
    const wiring = wiringOf(values, size);
    return wiring && printId(wiring);
  },
  fromId: (id) => [...signs.shown(id).tile, ...signs.shown(id).barrier].map(String),
  marks: { on: 'cells', read: (sight) => sight.classes('lock') },
  isReadAsItLies: true,
  drawAnswers: drawWires,
} satisfies PuzzleReader;
