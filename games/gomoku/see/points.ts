// A board's playing points on a grid.
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import { printPoint } from '../rules/board.ts';
import { KINDS } from './classes.ts';

export function pointsOn({ kind, width }: Pick<Grid, 'kind' | 'width'>, inSquares = kind === KINDS.inSquares) {
  const [size, inset] = inSquares ? [width, 0.5] : [width + 1, 0];
  return {
    size,
    inSquares,
    /** Rows count from the top here. */
    placeOf: ([column, row]: Point): Point => [column + inset, row + inset],
    nameOf: ([column, row]: Point): string => printPoint({ column, row: size - 1 - row }),
  };
}

export type Points = ReturnType<typeof pointsOn>;
