import { EMPTY } from '../rules/grid.ts';
import { renamed } from '../see/choices.ts';
import { drawTiles } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { GAP, parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) =>
    sight
      .clues('cell', numbersFrom(1, sight.width * sight.height - 1))
      .map((tile) => renamed(tile, (value) => (value === EMPTY ? String(GAP) : value))),
  toId: (values, { width, height }) =>
    new Set(values).size === values.length ? printId({ width, height, tiles: values.map(Number) }) : undefined,
  fromId: (id) => parseId(id).tiles.map(String),
  drawAnswers: drawTiles,
} satisfies PuzzleReader;
