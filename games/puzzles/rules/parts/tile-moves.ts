// What the puzzles share in which a touch rearranges tiles.
import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { Press } from '../../schemas/scene.ts';
import { badId, cellsOf, columnsOf, rowsOf } from '../grid.ts';

export interface TileMove {
  /** For each cell, where its tile goes. */
  to: number[];
  /** The cells whose tiles also turn, and by how many quarters anticlockwise. */
  turn?: { cells: number[]; quarters: number };
  at: Point;
  isLong?: boolean;
  /** As a saved game writes it. */
  saved: string;
}

export function moved<Tile>(tiles: readonly Tile[], { to }: TileMove): Tile[] {
  const after = [...tiles];
  tiles.forEach((tile, cell) => (after[to[cell]!] = tile));
  return after;
}

/** A tap beside a row or column shifts it one cell that way, and round. `save` gets "R" or "C", its number and the step. */
export function shiftsOf(
  size: GridSize,
  save: (axis: string, line: number, step: number) => string | undefined,
): TileMove[] {
  return Object.entries({ R: rowsOf(size), C: columnsOf(size) }).flatMap(([axis, lines]) =>
    lines.flatMap((line, index) =>
      [-1, 1].flatMap((step): TileMove[] => {
        const [to, saved, end] = [cellsOf(size), save(axis, index, step), step < 0 ? -0.5 : line.length + 0.5];
        line.forEach((cell, along) => (to[cell] = line.at((along + step) % line.length)!));
        return saved ? [{ to, at: axis === 'R' ? [end, index + 0.5] : [index + 0.5, end], saved }] : [];
      }),
    ),
  );
}

export function spellShifts({ width }: GridSize, presses: Press[]): string {
  const arrows = presses.map(({ x, y }) =>
    x < 0 || x > width ? `row ${y + 0.5} ${x < 0 ? '←' : '→'}` : `column ${x + 0.5} ${y < 0 ? '↑' : '↓'}`,
  );
  return `The arrows to tap: ${arrows.join(', ')}.`;
}

/** Whether they are 1 and up, each once. */
export const isNumbered = (tiles: number[]): boolean =>
  tiles.toSorted((a, b) => a - b).every((tile, at) => tile === at + 1);

/** Whether it takes an odd number of swaps, counting only those among the `cells`. */
export function isOdd(to: number[], cells = [...to.keys()]): boolean {
  const left = [...to];
  let swaps = 0;
  for (const cell of cells) {
    for (let next = left[cell]!; next !== cell; next = left[cell]!, swaps++)
      [left[cell], left[next]] = [left[next]!, next];
  }
  return swaps % 2 === 1;
}

export function checkNumbered(tiles: number[]): void {
  const present = new Set(tiles);
  const missing = tiles.findIndex((_, at) => !present.has(at + 1));
  if (missing !== -1) throw badId(`The game ID lacks tile ${missing + 1}.`);
}

/** A solution's rows, in which labels stand between spaces. */
export function labelRows(labels: string[], size: GridSize): string[] {
  const widest = Math.max(...labels.map(({ length }) => length));
  return rowsOf(size).map((row) => row.map((cell) => labels[cell]!.padStart(widest)).join(' '));
}

export const labelsIn = (rows: string[]): string[][] => rows.map((row) => row.trim().split(/ +/));
