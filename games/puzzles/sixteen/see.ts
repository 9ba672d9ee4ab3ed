import { isNumbered } from '../rules/parts/tile-moves.ts';
import { drawTiles } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => sight.clues('cell', numbersFrom(1, sight.width * sight.height)),
  toId(values, { width, height }) {
    const tiles = values.map(Number);
    return isNumbered(tiles) ? printId({ width, height, tiles }) : undefined;
  },
  fromId: (id) => parseId(id).tiles.map(String),
  drawAnswers: drawTiles,
} satisfies PuzzleReader;
