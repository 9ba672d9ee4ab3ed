import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Signpost',
  aim: 'Number all of the cells in order, so that each arrow points at the next.',
  presets: { '4×4': '4x4c', '5×5': '5x5c', '7×7': '7x7c' },
  clues: 'a number, or an arrow as a letter from a (up) clockwise to h',
} satisfies CatalogueEntry;
