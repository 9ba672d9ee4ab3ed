import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: 'sss sss sss', discs: '... ..k k..', lines: { y: 'M1.5 0v.5H0' } },
  aim: 'Find the hidden balls by firing lasers into the box.',
  presets: { '5×5': 'w5h5m3M3', '8×8': 'w8h8m5M5' },
  clues: "A laser's number, H or R",
  margin: 1,
} satisfies CatalogueEntry;
