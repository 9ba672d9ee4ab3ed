import { badId, cellsOf, checkCellCount, checkNumbered, inCells, labelsIn, range, splitId } from '../kit/index.ts';
import type { GridSize, Notation, TileMove } from '../kit/index.ts';

/** Where a tile points, by quarters anticlockwise. */
export const WAYS = 'uldr';

/** Square blocks turn until the tiles are in order. The ID is the position, and changes with each touch. */
export interface Twiddle extends GridSize {
  /** The side of what turns. */
  block: number;
  /** Each tile has the number of its row, and no place of its own in it. */
  isByRows: boolean;
  tiles: number[];
  /** Quarters anticlockwise, if tiles must end up upright too. */
  turns?: number[];
  /** Such as "m4": the number of moves that shuffled it, if the player chose that. */
  target?: string;
}

export const hasRowNumbers = ({ width }: GridSize, tiles: number[]): boolean =>
  tiles.toSorted((a, b) => a - b).every((tile, cell) => tile === Math.floor(cell / width) + 1);

/** From the first cell. */
export const stepsOf = ({ width }: GridSize, cell: number): number => (cell % width) + Math.floor(cell / width);

export function parseId(id: string): Twiddle {
  const form = /(?:n(\d+))?(r)?(o)?(m\d+)?:(\d+(?:,\d+)+|(?:\d+[uldr])+)/;
  const [size, side = 2, byRows, turning, target, cells] = splitId(id, form, 'A Twiddle', '3x2n2:5,1,4,2,6,3');
  const [block, tiles] = [Number(side), cells!.match(/\d+/g)!.map(Number)];
  const turns = cells!.match(/[uldr]/g)?.map((way) => WAYS.indexOf(way));
  if (block < 2 || block > Math.min(size.width, size.height)) throw badId(`Blocks of ${block} do not fit this grid.`);
  if (!turning !== !turns) throw badId('Tiles have letters for their directions just if the size ends with "o".');
  checkCellCount(tiles.length, size);
  if (!byRows) checkNumbered(tiles);
  else if (!hasRowNumbers(size, tiles)) {
    throw badId(`The game ID must have each number from 1 to ${size.height} ${size.width} times.`);
  }
  return { ...size, block, isByRows: Boolean(byRows), tiles, turns, target };
}

export function printId({ width, height, block, isByRows, tiles, turns, target = '' }: Twiddle): string {
  const cells = turns ? tiles.map((tile, cell) => tile + WAYS[turns[cell]!]!).join('') : tiles.join();
  return `${width}x${height}n${block}${isByRows ? 'r' : ''}${turns ? 'o' : ''}${target}:${cells}`;
}

/** A tap on the middle of a block turns it anticlockwise, and a long press clockwise. */
export function movesOf({ width, height, block }: GridSize & { block: number }): TileMove[] {
  const [across, last] = [width - block + 1, block - 1];
  return range(across * (height - block + 1)).flatMap((index) => {
    const [left, top] = [index % across, Math.floor(index / across)];
    const cellAt = (x: number, y: number) => (top + y) * width + left + x;
    const inside = range(block * block).map((at) => [at % block, Math.floor(at / block)] as const);
    return [1, -1].map((way): TileMove => {
      const to = cellsOf({ width, height });
      for (const [x, y] of inside) to[cellAt(x, y)] = way > 0 ? cellAt(y, last - x) : cellAt(last - y, x);
      const turn = { cells: inside.map(([x, y]) => cellAt(x, y)), quarters: way & 3 };
      return { to, turn, at: [left + block / 2, top + block / 2], isLong: way < 0, saved: `M${left},${top},${way}` };
    });
  });
}

export default {
  parseId,
  printId,
  draw: ({ tiles, turns, ...size }, entered) =>
    entered
      ? labelsIn(entered)
      : inCells({ ...size, clues: tiles.map((tile, cell) => tile + (turns ? '^<v>'[turns[cell]!]! : '')) }),
  spell({ block }, presses) {
    const turns = presses.map(
      ({ type, x, y }) => `${y - block / 2 + 1},${x - block / 2 + 1}${type === 'tap' ? '↺' : '↻'}`,
    );
    return `The blocks to turn, by their first row and column: ${turns.join(' ')}. A tap turns ↺, and a long press ↻.`;
  },
} satisfies Notation<Twiddle>;
