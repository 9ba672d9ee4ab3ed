import { isNumbered } from '../kit/index.ts';
import { defineReader, drawTiles, numbersFrom } from '../kit/see.ts';
import { printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: { cell: (sight) => sight.clues('cell', numbersFrom(1, sight.width * sight.height)) },
  toId({ cell: values }, size) {
    const tiles = values.map(Number);
    return isNumbered(tiles) ? printId({ ...size, tiles }) : undefined;
  },
  drawAnswers: drawTiles,
});
