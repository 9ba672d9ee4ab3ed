import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { side: 4, isBare: true, cells: '.... .kkk .wkw .wkk', texts: '.13. 3... 1... 2...' },
  aim: 'Fill in the runs of black that each row and column lists.',
  presets: { '5×5': '5x5', '10×10': '10x10' },
  clues: 'The length of a run',
} satisfies CatalogueEntry;
