import { EMPTY } from './grid.ts';

/** How the apps show a number, which is also its key: 1 to 9, then a for 10, b for 11 and so on. */
export const symbolOf = (value: number): string => value.toString(36);

/** What a cell of a grid with this side may hold. Pencil marks count as nothing. */
export const digitMarks = (side: number): string[] => [
  EMPTY,
  ...Array.from({ length: side }, (_, at) => symbolOf(at + 1)),
];
