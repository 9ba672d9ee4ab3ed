import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { lines: { k: 'M0 0l2 2l1-1L2 0M1 0l1 1M0 2l1-1M0 3l1-1l1 1l1-1' }, dots: { b: 'M1 1h0M2 2h0' } },
  aim: 'Draw a diagonal in every cell, so that each number is met and no loop forms.',
  presets: { '5×5': '5x5dh', '8×8': '8x8dh', '12×10': '12x10dh' },
  clues: '0 to 4',
  nearestPlace: ([x, y]) => [Math.round(x), Math.round(y)],
} satisfies CatalogueEntry;
