import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { lines: { s: 'M.5 .5h2v2h-2z' }, discs: 'k.. ..w .w.' },
  aim: 'Draw one loop that turns on black pearls, and runs straight through white ones.',
  presets: { '6×6': '6x6dt', '8×8': '8x8dt', '10×10': '10x10dt' },
  clues: 'B for black, or W for white',
} satisfies CatalogueEntry;
