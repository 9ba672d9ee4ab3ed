import { renamed } from '../see/choices.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { drawWires, wiringOf } from '../see/wiring.ts';
import { printId, sourceOf } from './rules.ts';
import signs, { SOURCE } from './signs.ts';

export default {
  signs,
  clues: (sight) => [
    ...sight.classes('tile').map((tile) => renamed(tile, (value) => (value === '0' ? undefined : value))),
    ...sight.classes('wall'),
    // On an even grid, the source tells which way is up.
    sight.classes('source')[sourceOf(sight)]!,
  ],
  toId(values, size) {
    const wiring = values.at(-1) === SOURCE ? wiringOf(values, size) : undefined;
    return wiring && printId(wiring);
  },
  fromId: (id) => [...signs.shown(id).tile, ...signs.shown(id).wall, SOURCE].map(String),
  drawAnswers: drawWires,
} satisfies PuzzleReader;
