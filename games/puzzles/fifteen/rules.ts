import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { badId, checkCellCount, matchId, parseSize } from '../rules/grid.ts';
import { inCells, type Notation } from '../rules/notation.ts';

export const GAP = 0;

/** Tiles slide into order, with the gap last. There are no marks: the ID is the position, and changes with each tap. */
export interface Fifteen extends GridSize {
  /** In reading order. */
  tiles: number[];
}

export function parseId(id: string): Fifteen {
  const form = /^(\d+)(?:x(\d+))?:(\d+(?:,\d+)+)$/;
  const [width, height, numbers] = matchId(id, form, 'A Fifteen', '3x2:5,1,4,2,0,3');
  const size = parseSize(width, height);
  const tiles = numbers!.split(',').map(Number);
  checkCellCount(tiles.length, size);
  const present = new Set(tiles);
  const missing = tiles.findIndex((_, tile) => !present.has(tile));
  if (missing !== -1) throw badId(`The game ID lacks ${missing === GAP ? 'the gap, 0' : `tile ${missing}`}.`);
  return { ...size, tiles };
}

export const printId = ({ width, height, tiles }: Fifteen): string => `${width}x${height}:${tiles.join()}`;

export default {
  parseId,
  printId,
  draw: ({ tiles, ...size }, entered) =>
    entered?.map((row) => row.trim().split(/ +/)) ??
    inCells({ ...size, clues: tiles.map((tile) => (tile === GAP ? null : tile)) }),
} satisfies Notation<Fifteen>;
