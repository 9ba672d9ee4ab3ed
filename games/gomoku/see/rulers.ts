import { range } from '../../../lib/geometry/statistics.ts';
import type { Rulers } from '../../../lib/imaging/stages/grid-stages.ts';
import { pointsOn } from './points.ts';

/** Letters below the board, and numbers on its left. */
export const rulersOf: Rulers = (grid) => {
  const { size, placeOf, nameOf } = pointsOn(grid);
  return range(size).flatMap((line) => [
    { at: placeOf([line, size]), text: nameOf([line, 0])[0]! },
    { at: placeOf([-1, line]), text: nameOf([0, line]).slice(1) },
  ]);
};
