import { EMPTY } from '../kit/index.ts';
import { defineReader, drawTiles, numbersFrom, renamed } from '../kit/see.ts';
import { GAP, parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: {
    cell: (sight) =>
      sight
        .clues('cell', numbersFrom(1, sight.width * sight.height - 1))
        .map((tile) => renamed(tile, (value) => (value === EMPTY ? String(GAP) : value))),
  },
  toId: ({ cell: values }, size) =>
    new Set(values).size === values.length ? printId({ ...size, tiles: values.map(Number) }) : undefined,
  fromId: (id) => parseId(id).tiles.map(String),
  drawAnswers: drawTiles,
});
