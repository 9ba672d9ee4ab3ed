import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { DOWN, drawArms, RIGHT } from '../rules/arms.ts';
import { checkCellCount, matchId, parseSize, rowsOf } from '../rules/grid.ts';
import type { Notation } from '../rules/notation.ts';

/** A player's mark: the tile does not turn. */
export const LOCKED = 'L';

/** The tiles are turned until their wires form one tree. A game ID gives them as they lie now. */
export interface Net extends GridSize {
  /** Each tile's arms, in reading order. */
  tiles: number[];
  /** Whether wires may leave at one border and come in at the opposite one. */
  wraps: boolean;
  /** Of each tile's right and lower side, those that no wire crosses. The border is among them unless it wraps. */
  barriers: number[];
}

const borderAt = ({ width, height }: GridSize, cell: number) =>
  (cell % width === width - 1 ? RIGHT : 0) | (cell >= width * (height - 1) ? DOWN : 0);

/** The app draws the border of a grid that does not wrap as a barrier. */
export const isFenced = (size: GridSize, barriers: number[]): boolean =>
  barriers.every((sides, cell) => (borderAt(size, cell) & ~sides) === 0);

export function parseId(id: string): Net {
  const form = /^(\d+)(?:x(\d+))?(w?)(?:b[\d.]+)?a?:([\da-f][\da-fvh]*)$/;
  const [width, height, wraps, description] = matchId(id, form, 'A Net', '5x5:142763de6a4ed22cded412654');
  const size = parseSize(width, height);
  const tiles = description!.match(/[\da-f][vh]*/g)!;
  checkCellCount(tiles.length, size);
  const barriers = tiles.map(
    (tile, cell) =>
      (tile.includes('v') ? RIGHT : 0) | (tile.includes('h') ? DOWN : 0) | (wraps ? 0 : borderAt(size, cell)),
  );
  return { ...size, tiles: tiles.map((tile) => parseInt(tile, 16)), wraps: wraps === 'w', barriers };
}

export function printId({ tiles, wraps, barriers, ...size }: Net): string {
  const written = tiles.map((arms, cell) => {
    const sides = barriers[cell]! & ~(wraps ? 0 : borderAt(size, cell));
    return arms.toString(16) + (sides & RIGHT ? 'v' : '') + (sides & DOWN ? 'h' : '');
  });
  return `${size.width}x${size.height}${wraps ? 'w' : ''}:${written.join('')}`;
}

export default {
  parseId,
  printId,
  draw: (puzzle, entered) =>
    rowsOf(puzzle).map((row, y) =>
      row.map((cell, x) => drawArms(parseInt(entered?.[y]?.[x] ?? '', 16) || puzzle.tiles[cell]!)),
    ),
  isLoose: true,
} satisfies Notation<Net>;
