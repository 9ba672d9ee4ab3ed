import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Black Box',
  aim: 'Find the hidden balls by firing lasers into the box.',
  presets: { '5×5': 'w5h5m3M3', '8×8': 'w8h8m5M5' },
  clues: "A laser's number, H or R",
  margin: 1,
} satisfies CatalogueEntry;
