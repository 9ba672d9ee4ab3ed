import { Failure } from '../../../contracts/messages/failure.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { EMPTY } from '../rules/grid.ts';
import { isNumbered, isOdd } from '../rules/parts/tile-moves.ts';
import { drawTiles } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { hasRowNumbers, parseId, printId, stepsOf, WAYS } from './rules.ts';
import signs from './signs.ts';

/** Blocks of 3 keep each tile on its colour of a chessboard. Blocks of 4, which the menu has on 6x6, make even shuffles. */
function likelyBlock(size: GridSize, tiles: number[]): number {
  const side = Math.min(size.width, size.height);
  if (side < 4 || !isNumbered(tiles)) return 2;
  if (tiles.every((tile, cell) => (stepsOf(size, cell) + stepsOf(size, tile - 1)) % 2 === 0)) return 3;
  return size.width === 6 && size.height === 6 && !isOdd(tiles.map((tile) => tile - 1)) ? 4 : 2;
}

export default {
  signs,
  clues: (sight) => [...sight.clues('cell', numbersFrom(1, sight.width * sight.height)), ...sight.classes('pointer')],
  toId(values, { width, height }, preset) {
    const [tiles, ways] = [values.slice(0, width * height).map(Number), values.slice(width * height)];
    const turns = ways.every((way) => way === EMPTY) ? undefined : ways.map((way) => WAYS.indexOf(way));
    const isByRows = hasRowNumbers({ width, height }, tiles);
    if (turns?.includes(-1) || !(isByRows || isNumbered(tiles))) return undefined;
    const block = preset ? Number(/n(\d+)/.exec(preset)?.[1] ?? 2) : likelyBlock({ width, height }, tiles);
    if (block < 2 || block > Math.min(width, height)) {
      throw new Failure(
        'bad-input',
        `The preset's blocks of ${block} do not fit the ${width}x${height} grid in the picture.`,
      );
    }
    return printId({ width, height, block, isByRows, tiles, turns });
  },
  fromId: (id) => [...parseId(id).tiles, ...signs.shown(id).pointer].map(String),
  assumes(id) {
    const { width, height, block } = parseId(id);
    if (Math.min(width, height) === 2) return undefined;
    const other = `${width}x${height}n${block === 2 ? 3 : 2}`;
    return `No picture shows how many tiles turn at once. They are taken to be ${block} by ${block}; if not, give a preset such as ${other}.`;
  },
  drawAnswers: drawTiles,
} satisfies PuzzleReader;
