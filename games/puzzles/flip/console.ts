import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: 'wkw kkk wkw', dots: { s: 'M1.5 1.5h0' } },
  aim: 'Light every square; a tap flips its neighbours too.',
  presets: { '3×3': '3x3c', '5×5': '5x5c', '5×5 random': '5x5r' },
  clues: '# for a dark square, or a dot',
  cluesMove: true,
} satisfies CatalogueEntry;
