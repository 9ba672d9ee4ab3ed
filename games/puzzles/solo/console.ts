import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { side: 4, lines: { k: 'M2 0v4M0 2h4' }, texts: '1..4 ..1. .3.. 4..2' },
  aim: 'Sudoku: each digit once in every row, column and block.',
  presets: { '6×6': '2x3db', '9×9': '3x3db' },
  clues: 'A digit; 10 is a',
} satisfies CatalogueEntry;
