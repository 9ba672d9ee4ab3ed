import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Slant',
  aim: 'Draw a diagonal in every cell, so that each number is met and no loop forms.',
  presets: { '5×5': '5x5dh', '8×8': '8x8dh', '12×10': '12x10dh' },
  clues: '0 to 4',
  nearestPlace: ([x, y]) => [Math.round(x), Math.round(y)],
} satisfies CatalogueEntry;
