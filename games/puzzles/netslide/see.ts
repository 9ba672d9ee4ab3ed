import { CELLS } from '../kit/index.ts';
import { defineReader, drawWires, illegible, likeliest, renamed, wiringOf } from '../kit/see.ts';
import { printId, sourceOf } from './rules.ts';
import signs, { SOURCE } from './signs.ts';

export default defineReader(signs, {
  clues: {
    tile(sight) {
      // On an even grid, the source tells which way is up.
      if (likeliest(sight.classes('source')[sourceOf(sight)]!) !== SOURCE) return CELLS(sight).map(illegible);
      return sight.classes('tile').map((tile) => renamed(tile, (arms) => (arms === '0' ? undefined : arms)));
    },
    wall: (sight) => sight.classes('wall'),
  },
  toId({ tile, wall }, size) {
    const wiring = wiringOf(tile, wall, size);
    return wiring && printId(wiring);
  },
  isReadAsItLies: true,
  drawAnswers: drawWires,
});
