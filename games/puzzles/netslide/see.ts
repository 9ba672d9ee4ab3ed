import { likeliest } from '../../../lib/imaging/grid/choice.ts';
import { illegible, renamed } from '../see/choices.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { drawWires, wiringOf } from '../see/wiring.ts';
import { printId, sourceOf } from './rules.ts';
import signs, { SOURCE } from './signs.ts';

export default {
  signs,
  clues(sight) {
    // On an even grid, the source tells which way is up.
    const isUpright = likeliest(sight.classes('source')[sourceOf(sight)]!) === SOURCE;
    const tiles = sight
      .classes('tile')
      .map((tile) => (isUpright ? renamed(tile, (arms) => (arms === '0' ? undefined : arms)) : illegible(tile.place)));
    return [...tiles, ...sight.classes('wall')];
  },
  toId(values, size) {
    const wiring = wiringOf(values, size);
    return wiring && printId(wiring);
  },
  fromId: (id) => [...signs.shown(id).tile, ...signs.shown(id).wall].map(String),
  isReadAsItLies: true,
  drawAnswers: drawWires,
} satisfies PuzzleReader;
