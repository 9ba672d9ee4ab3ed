import { EMPTY } from '../kit/index.ts';
import { defineReader, drawWires, renamed, wiringOf } from '../kit/see.ts';
import { printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: {
    tile: (sight) =>
      sight.classes('tile').map((tile) => renamed(tile, (value) => (value === EMPTY ? undefined : value))),
    barrier: (sight) => sight.classes('barrier'),
  },
  toId({ tile, barrier }, size) {
    const wiring = wiringOf(tile, barrier, size);
    return wiring && printId(wiring);
  },
  marks: { on: 'cells', read: (sight) => sight.classes('lock') },
  isReadAsItLies: true,
  drawAnswers: drawWires,
});
