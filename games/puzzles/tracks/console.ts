import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Train Tracks',
  aim: 'Lay one track from A to B, through as many cells of each row and column as it says.',
  presets: { '8×8': '8x8dt', '10×10': '10x10dh', '15×15': '15x15dh' },
  clues: "a count, or a piece's ends as one hexadecimal digit (1 right, 2 up, 4 left, 8 down)",
  margin: 1,
} satisfies CatalogueEntry;
