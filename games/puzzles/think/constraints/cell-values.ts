import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { centreOf, EMPTY } from '../../rules/grid.ts';
import { FALSE, type Literal, type Model, TRUE } from './model.ts';

/** By cell, then by value. Each cell without a clue holds just one; a clue that is none of the `values` leaves none. */
export function valuesInCells(model: Model, values: string[], clues: (string | number | null)[]): Literal[][] {
  return clues.map((clue) => {
    if (clue !== null) return values.map((value) => (value === String(clue) ? TRUE : FALSE));
    const choices = values.map(() => model.variable());
    model.exactly(1, choices);
    return choices;
  });
}

/** The value that each cell `holds` in the only solution. */
export function onlyValues(model: Model, size: GridSize, holds: Literal[][], values: string[]): string[] {
  const placeOf = (index: number) => centreOf(size, Math.floor(index / values.length));
  const isTrue = model.onlySolution(([] as Literal[]).concat(...holds), placeOf);
  return holds.map((choices) => values[choices.findIndex(isTrue)] ?? EMPTY);
}
