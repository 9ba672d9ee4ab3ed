import { badId, EMPTY, type GridSize, isNumbered, isOdd } from '../kit/index.ts';
import { defineReader, drawTiles, numbersFrom } from '../kit/see.ts';
import { hasRowNumbers, parseId, printId, stepsOf, WAYS } from './rules.ts';
import signs from './signs.ts';

/** Blocks of 3 keep each tile on its colour of a chessboard. Blocks of 4, which the menu has on 6x6, make even shuffles. */
function likelyBlock(size: GridSize, tiles: number[]): number {
  const side = Math.min(size.width, size.height);
  if (side < 4 || !isNumbered(tiles)) return 2;
  if (tiles.every((tile, cell) => (stepsOf(size, cell) + stepsOf(size, tile - 1)) % 2 === 0)) return 3;
  return size.width === 6 && size.height === 6 && !isOdd(tiles.map((tile) => tile - 1)) ? 4 : 2;
}

export default defineReader(signs, {
  clues: {
    cell: (sight) => sight.clues('cell', numbersFrom(1, sight.width * sight.height)),
    pointer: (sight) => sight.classes('pointer'),
  },
  toId({ cell, pointer }, size, preset) {
    const tiles = cell.map(Number);
    const turns = pointer.every((way) => way === EMPTY) ? undefined : pointer.map((way) => WAYS.indexOf(way));
    const isByRows = hasRowNumbers(size, tiles);
    if (turns?.includes(-1) || !(isByRows || isNumbered(tiles))) return undefined;
    const block = preset ? Number(/n(\d+)/.exec(preset)?.[1] ?? 2) : likelyBlock(size, tiles);
    if (block < 2 || block > Math.min(size.width, size.height))
      throw badId(`The preset's blocks of ${block} do not fit the ${size.width}x${size.height} grid in the picture.`);
    return printId({ ...size, block, isByRows, tiles, turns });
  },
  assumes(id) {
    const { width, height, block } = parseId(id);
    if (Math.min(width, height) === 2) return undefined;
    const other = `${width}x${height}n${block === 2 ? 3 : 2}`;
    return `No picture shows how many tiles turn at once. They are taken to be ${block} by ${block}; if not, give a preset such as ${other}.`;
  },
  drawAnswers: drawTiles,
});
