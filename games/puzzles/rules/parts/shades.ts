import { EMPTY } from '../grid.ts';

/** For puzzles in which every cell ends up black or white. */
export const [BLACK, WHITE] = ['#', 'o'];
/** The order in which taps take a cell round. */
export const SHADES = [EMPTY, BLACK, WHITE];
