import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: 'kkt kwt ttw', texts: '3.. .4. ..0' },
  aim: 'Blacken as many cells round each number as it says.',
  presets: { '5×5': '5x5', '10×10': '10x10' },
  clues: 'A number from 0 to 9',
} satisfies CatalogueEntry;
