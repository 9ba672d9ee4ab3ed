// The `solution` of a puzzle whose moves leave nothing to show: the number of each move, in the cell that it touches.
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { EMPTY, rowsOf } from '../grid.ts';

/** The numbers end before a cell is touched again. The gestures go on. */
export function printSteps(size: GridSize, cells: number[], suffixes: string[] = []): string[] {
  const repeat = cells.findIndex((cell, step) => cells.indexOf(cell) < step);
  const steps = new Map(cells.slice(0, repeat === -1 ? undefined : repeat).map((cell, step) => [cell, step]));
  const label = (step?: number) => (step === undefined ? EMPTY : `${step + 1}${suffixes[step] ?? ''}`);
  return rowsOf(size).map((row) => row.map((cell) => label(steps.get(cell))).join(' '));
}

/** Undefined for a player's marks, which have no spaces. */
export const parseSteps = (rows?: string[]): string[][] | undefined =>
  rows?.[0]?.includes(' ') ? rows.map((row) => row.split(' ')) : undefined;
