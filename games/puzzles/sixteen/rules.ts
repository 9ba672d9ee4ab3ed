import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { checkCellCount, matchId, parseSize } from '../rules/grid.ts';
import { inCells, type Notation } from '../rules/notation.ts';
import { checkNumbered, labelsIn, shiftsOf, spellShifts, type TileMove } from '../rules/parts/tile-moves.ts';

/** Rows and columns shift round until the tiles are in order. The ID is the position, and changes with each tap. */
export interface Sixteen extends GridSize {
  tiles: number[];
  /** Such as "m4": the number of moves that shuffled it, if the player chose that. */
  target?: string;
}

export function parseId(id: string): Sixteen {
  const form = /^(\d+)(?:x(\d+))?(m\d+)?:(\d+(?:,\d+)+)$/;
  const [width, height, target, numbers] = matchId(id, form, 'A Sixteen', '3x2:5,1,4,2,6,3');
  const size = parseSize(width, height);
  const tiles = numbers!.split(',').map(Number);
  checkCellCount(tiles.length, size);
  checkNumbered(tiles);
  return { ...size, tiles, target };
}

export const printId = ({ width, height, tiles, target = '' }: Sixteen): string =>
  `${width}x${height}${target}:${tiles.join()}`;

export const movesOf = (size: GridSize): TileMove[] => shiftsOf(size, (axis, line, step) => `${axis}${line},${step}`);

export default {
  parseId,
  printId,
  draw: ({ tiles, ...size }, entered) => (entered ? labelsIn(entered) : inCells({ ...size, clues: tiles })),
  spell: spellShifts,
  // Twiddle takes such an ID too, but always writes the size of its blocks.
  claims: /^[\dxm]+:[1-9]\d*(,[1-9]\d*)+$/,
} satisfies Notation<Sixteen>;
