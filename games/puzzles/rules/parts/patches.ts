import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { cellsOf, neighboursOf } from '../grid.ts';

/** The cells that hang together with `first` and have its colour, beginning with it. */
export function patchAt(size: GridSize, colours: ArrayLike<unknown>, first: number): number[] {
  const patch = new Set([first]);
  for (const cell of patch) {
    for (const next of neighboursOf(size, cell)) if (colours[next] === colours[first]) patch.add(next);
  }
  return [...patch];
}

/** Every cell is in one of them. */
export function patchesOf(size: GridSize, colours: ArrayLike<unknown>): number[][] {
  const seen = new Set<number>();
  return cellsOf(size).flatMap((first) => {
    if (seen.has(first)) return [];
    const patch = patchAt(size, colours, first);
    for (const cell of patch) seen.add(cell);
    return [patch];
  });
}
