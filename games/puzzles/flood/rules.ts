import { checkCellCount, type GridSize, type Notation, patchAt, splitId, stepsOrCells } from '../kit/index.ts';

/** The patch in the top left corner takes the colour that is tapped, until it fills the grid. The ID is the position. */
export interface Flood extends GridSize {
  colours: number[];
  /** The most moves that win. The grid does not show it, so an ID that was read from a picture has none. */
  limit?: number;
}

export function parseId(id: string): Flood {
  const form = /(?:c\d+)?(?:m\d+)?:(\d+),(\d{0,6})/;
  const [size, digits, limit] = splitId(id, form, 'A Flood', '3x3:012120201,5');
  checkCellCount(digits!.length, size);
  return { ...size, colours: [...digits!].map(Number), limit: limit ? Number(limit) : undefined };
}

export const printId = ({ width, height, colours, limit }: Flood): string =>
  `${width}x${height}:${colours.join('')},${limit ?? ''}`;

export function flooded(puzzle: Flood, colour: number): Flood {
  const colours = [...puzzle.colours];
  for (const cell of patchAt(puzzle, puzzle.colours, 0)) colours[cell] = colour;
  return { ...puzzle, colours };
}

export default {
  parseId,
  printId,
  draw: (puzzle, entered) => stepsOrCells(puzzle, puzzle.colours, entered),
} satisfies Notation<Flood>;
