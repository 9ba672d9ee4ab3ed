import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: '.y. kyk yyy', discs: '... ... .w.', texts: '... 0.. ...' },
  aim: 'Light every cell, with no bulb shining on another.',
  presets: { '7×7': '7x7b20s4d1', '10×10': '10x10b20s2d1', '14×14': '14x14b20s2d2' },
  clues: '0 to 4, or B for a bare wall',
} satisfies CatalogueEntry;
