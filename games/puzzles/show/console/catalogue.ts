import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { PuzzleName } from '../../schemas/names.ts';

interface Entry {
  title: string;
  aim: string;
  /** What the simulator deals, by the size that it has. The first is the quickest to watch. */
  presets: Record<string, string>;
  /** What a person may type to correct a clue. */
  clues: string;
}

export const CATALOGUE: Record<PuzzleName, Entry> = {
  unruly: {
    title: 'Unruly',
    aim: 'Half of each row and column is black, and never three alike in a line.',
    presets: { '6×6': '6x6dn', '8×8': '8x8dn', '10×10': '10x10dn', '14×14': '14x14dn' },
    clues: 'B for black, or W for white',
  },
  lightup: {
    title: 'Light Up',
    aim: 'Light every cell, with no bulb shining on another.',
    presets: { '7×7': '7x7b20s4d1', '10×10': '10x10b20s2d1', '14×14': '14x14b20s2d2' },
    clues: '0 to 4, or B for a bare wall',
  },
  fifteen: {
    title: 'Fifteen',
    aim: 'Slide the tiles into order.',
    presets: { '3×3': '3x3', '4×4': '4x4' },
    clues: 'A number; the gap is 0',
  },
  galaxies: {
    title: 'Galaxies',
    aim: 'Split the grid into regions, each symmetric about its dot.',
    presets: { '7×7': '7x7dn', '10×10': '10x10dn' },
    clues: 'o for a dot',
  },
  keen: {
    title: 'Keen',
    aim: 'Each digit once in a row or column, and each cage makes its number.',
    presets: { '4×4': '4de', '6×6': '6dn' },
    clues: 'Such as 12+, 2-, 30× or 3÷; on an edge, # for a wall',
  },
  loopy: {
    title: 'Loopy',
    aim: 'Draw one loop; a number counts the lines round its cell.',
    presets: { '5×5': '5x5t0dn', '7×7': '7x7t0dn', '10×10': '10x10t0dh' },
    clues: '0 to 3',
  },
  pearl: {
    title: 'Pearl',
    aim: 'Draw one loop that turns on black pearls, and runs straight through white ones.',
    presets: { '6×6': '6x6dt', '8×8': '8x8dt', '10×10': '10x10dt' },
    clues: 'B for black, or W for white',
  },
  range: {
    title: 'Range',
    aim: 'Blacken cells until each number sees that many white ones.',
    presets: { '9×6': '9x6', '12×8': '12x8' },
    clues: 'A number',
  },
  tents: {
    title: 'Tents',
    aim: 'Pitch a tent by each tree, with no two touching.',
    presets: { '8×8': '8x8dt', '10×10': '10x10dt' },
    clues: 'T for a tree, or a count',
  },
  solo: {
    title: 'Solo',
    aim: 'Sudoku: each digit once in every row, column and block.',
    presets: { '6×6': '2x3db', '9×9': '3x3db' },
    clues: 'A digit; 10 is a',
  },
};

export const nameOfGrid = ({ game, width, height }: GridSize & { game: PuzzleName }): string =>
  `${CATALOGUE[game].title}, ${width} × ${height}`;
