import { badId, checkCellCount, type GridSize, inCells, labelsIn, type Notation, splitId } from '../kit/index.ts';

export const GAP = 0;

/** Tiles slide into order, with the gap last. There are no marks: the ID is the position, and changes with each tap. */
export interface Fifteen extends GridSize {
  /** In reading order. */
  tiles: number[];
}

export function parseId(id: string): Fifteen {
  const form = /:(\d+(?:,\d+)+)/;
  const [size, numbers] = splitId(id, form, 'A Fifteen', '3x2:5,1,4,2,0,3');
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
    (entered && labelsIn(entered)) ?? inCells({ ...size, clues: tiles.map((tile) => (tile === GAP ? null : tile)) }),
} satisfies Notation<Fifteen>;
