import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { side: 4, isBare: true, cells: 'b... bg.. rggb rrgb' },
  aim: 'Clear the grid by removing groups of one colour.',
  presets: { '5×5': '5x5c3s2', '10×5': '10x5c3s2', '15×10': '15x10c3s2' },
  clues: 'A colour: 1 blue, 2 green, 3 red, 4 yellow; 0 for none',
  cluesMove: true,
} satisfies CatalogueEntry;
