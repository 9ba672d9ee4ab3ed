import { checkCellCount, checkNumbered, inCells, labelsIn, shiftsOf, spellShifts, splitId } from '../kit/index.ts';
import type { GridSize, Notation, TileMove } from '../kit/index.ts';

/** Rows and columns shift round until the tiles are in order. The ID is the position, and changes with each tap. */
export interface Sixteen extends GridSize {
  tiles: number[];
  /** Such as "m4": the number of moves that shuffled it, if the player chose that. */
  target?: string;
}

export function parseId(id: string): Sixteen {
  const form = /(m\d+)?:(\d+(?:,\d+)+)/;
  const [size, target, numbers] = splitId(id, form, 'A Sixteen', '3x2:5,1,4,2,6,3');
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
