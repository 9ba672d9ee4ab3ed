import type { Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { type Choice, confidenceOf, likeliest } from '../../../lib/imaging/grid/choice.ts';
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import { COLOURS, printPoint } from '../rules/board.ts';
import { LAYER } from './classes.ts';

/** What a grid holds on its crossings, or in its squares. */
export interface Points {
  size: number;
  inSquares: boolean;
  /** By rows, from the first corner. */
  choices: Choice[];
}

/** From the outermost lines to the outermost playing points, in cells. */
export const insetOf = (inSquares: boolean): number => (inSquares ? 0.5 : 0);

export const sizeOn = (cells: number, inSquares: boolean): number => (inSquares ? cells : cells + 1);

/** Rows count from the top here. */
export const columnAndRow = (index: number, size: number): Point => [index % size, Math.floor(index / size)];

export const nameOf = ([column, row]: Point, size: number): string => printPoint({ column, row: size - 1 - row });

export function pointsOn(grid: Grid, inSquares: boolean): Points {
  const [size, inset] = [sizeOn(grid.width, inSquares), insetOf(inSquares)];
  const choices = range(size ** 2).map((index) => {
    const [column, row] = columnAndRow(index, size);
    return grid.classesAt(LAYER, [column + inset, row + inset]);
  });
  return { size, inSquares, choices };
}

export const isStone = (choice: Choice): boolean => COLOURS.some((colour) => colour === likeliest(choice));

/** How many stones there are likely to be. */
export const stonesAmong = ({ choices }: Points): number =>
  choices.filter(isStone).reduce((sum, stone) => sum + confidenceOf(stone), 0);
