import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Solo',
  aim: 'Sudoku: each digit once in every row, column and block.',
  presets: { '6×6': '2x3db', '9×9': '3x3db' },
  clues: 'A digit; 10 is a',
} satisfies CatalogueEntry;
