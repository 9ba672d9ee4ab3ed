import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: 'k.. ..k ...', texts: '.21 23. 312' },
  aim: 'Black out numbers until none repeats in a row or column.',
  presets: { '6×6': '6x6dk', '10×10': '10x10dk' },
  clues: 'A number',
} satisfies CatalogueEntry;
