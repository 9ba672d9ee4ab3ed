import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: 'kws wkk swk' },
  aim: 'Half of each row and column is black, and never three alike in a line.',
  presets: { '6×6': '6x6dn', '8×8': '8x8dn', '10×10': '10x10dn', '14×14': '14x14dn' },
  clues: 'B for black, or W for white',
} satisfies CatalogueEntry;
